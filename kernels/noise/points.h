// Fractal noise of any kind, one sample at a time: for warped grids, scattered points and
// gradients, and for the kinds that have no walk.
#pragma once

GROUP_OF(64)
SPECIALISE(DIMENSIONS, 1, MAX_DIMENSIONS)
SPECIALISE(KIND, VALUE, CLASSIC_SIMPLEX)
SWITCH(GRADIENT)

#include "noise/cellular.h"
#include "noise/cubic.h"
#include "noise/simplex.h"

#define ON_SIMPLEX_LATTICE (KIND == SIMPLEX || KIND == SMOOTH || KIND == CLASSIC_SIMPLEX)

// Simplex carries and wraps after skewing, so it takes a fraction of any size.
FUNCTION Location displaced(Location at, Vector samples, Octave octave) {
  EACH_AXIS(axis) {
    at.fraction.axis[axis] =
        fma(samples.axis[axis], octave.axes[axis].cells_a_sample, at.fraction.axis[axis]);
  }
  if (ON_SIMPLEX_LATTICE) return at;
  at = carried(at);
  if (SELDOM(octave.periodic != 0u)) {
    EACH_AXIS(axis) at.cell.axis[axis] = wrapped(at.cell.axis[axis], octave.axes[axis]);
  }
  return at;
}

// The gradient is per sample.
FUNCTION Sample octave_noise(Location at, Octave octave, Cells cells) {
  if (KIND == WHITE) return white_noise(at, octave);
  Sample noise = KIND == CELLULAR     ? cellular_noise(at, octave, cells)
                 : ON_SIMPLEX_LATTICE ? simplex_noise(at, octave)
                                      : cubic_noise(at, octave);
  EACH_AXIS(axis)
    noise.gradient.axis[axis] = noise.gradient.axis[axis] * octave.axes[axis].cells_a_sample;
  return noise;
}

// Each sample is moved from its place on the grid by `dx` and the rest, in samples. Scattered
// points all start from the grid's first sample.
KERNEL(NoiseArgs,
       READS(uint, coordinates) WRITES(float, samples) MAY_WRITE(float4, gradients)
           MAY_READ(float, dx) MAY_READ(float, dy) MAY_READ(float, dz) MAY_READ(float, dw)) {
  CLAIM(item);
  const uint row = args.first_row + item.y;
  const uint slice = args.first_slice + item.z;
  const uint first = (slice * args.height + row) * args.width + item.x;
  Vector displacement = zero_vector();
  if (args.displaced_axes > 0u) displacement.axis[0] = load(dx, first);
  if (DIMENSIONS > 1 && args.displaced_axes > 1u) displacement.axis[1] = load(dy, first);
  if (DIMENSIONS > 2 && args.displaced_axes > 2u) displacement.axis[2] = load(dz, first);
  if (DIMENSIONS > 3 && args.displaced_axes > 3u) displacement.axis[3] = load(dw, first);

  Sample sum = flat_sample(0.0f);
  if (KIND == CELLULAR && args.first_octave > 0u) {
    sum.value = load(samples, first);
    if (GRADIENT) sum.gradient = as_vector(load(gradients, first));
  }
  Vector steepness = zero_vector();
  NO_UNROLL
  for (uint index = args.first_octave; index < args.end_octave; ++index) {
    const Octave octave = args.octaves[WIDELY_READ(index)];
    const uint octave_entries = index * args.table.per_octave;
    Location at = origin();
    EACH_AXIS(axis) {
      const uint along = axis == 1 ? row : axis == 2 ? slice : 0u;
      const uint entry = octave_entries + args.table.axes[axis].first + along;
      if (axis == 0 && args.scattered == 0u) {
        at.cell.axis[0] = load(coordinates, entry + item.x);
        at.fraction.axis[0] = as_float(load(coordinates, args.table.per_plane + entry + item.x));
      } else {
        at.cell.axis[axis] = coordinates[entry];
        at.fraction.axis[axis] = as_float(coordinates[args.table.per_plane + entry]);
      }
    }
    if (args.displaced_axes > 0u) at = displaced(at, displacement, octave);

    Sample noise = octave_noise(at, octave, args.cells);
    if (args.fold != 0.0f) noise = folded(noise, args.fold);
    Float amplitude = octave.amplitude;
    if (GRADIENT && octave.damping != 0.0f) {
      // Detail dies away on steep ground, as if washed off it.
      EACH_AXIS(axis)
        steepness.axis[axis] = fma(noise.gradient.axis[axis], octave.damping, steepness.axis[axis]);
      if (index > 0u) amplitude = amplitude * reciprocal(dot_product(steepness, steepness) + 1.0f);
    }
    sum.value = fma(noise.value, amplitude, sum.value);
    EACH_AXIS(axis)
      sum.gradient.axis[axis] = fma(noise.gradient.axis[axis], amplitude, sum.gradient.axis[axis]);
  }

  store(samples, first, sum.value);
  if (GRADIENT && args.writes_gradients != 0u) store(gradients, first, as_four(sum.gradient));
}
