// Fractal noise of any kind, one sample at a time: for scattered points and gradients, and for the
// grids that no other kernel takes.
#pragma once

GROUP_OF(64)
ALSO_ALONE
SPECIALISE(DIMENSIONS, 1, MAX_DIMENSIONS)
SPECIALISE(KIND, VALUE, CLASSIC_SIMPLEX)
SWITCH(GRADIENT)

#include "noise/erosion.h"
#include "noise/octave.h"
#include "noise/strip.h"

// `entries` is where the octave's part of the cross terms starts.
FUNCTION Location with_cross_terms(Location at, READABLE(uint, coordinates), CoordinateTable table,
                                   uint entries, uint x, uint y) {
  const uint row = entries + table.axes[1].first + y;
  at.cell.axis[0] = at.cell.axis[0] + coordinates[row];
  at.fraction.axis[0] = at.fraction.axis[0] + as_float(coordinates[table.per_plane + row]);
  at.cell.axis[1] = at.cell.axis[1] + load_padded(coordinates, entries + x);
  at.fraction.axis[1] =
      at.fraction.axis[1] + as_float(load_padded(coordinates, table.per_plane + entries + x));
  return at;
}

// Each sample is moved from its place on the grid by `dx` and the rest. Scattered points all start
// from the grid's first sample.
KERNEL(NoiseArgs,
       READS(uint, coordinates) WRITES(float, samples) MAY_WRITE(float4, gradients)
           MAY_READ(float, dx) MAY_READ(float, dy) MAY_READ(float, dz) MAY_READ(float, dw)) {
  CLAIM(item);
  const Strip strip = strip_of(item, args.band, 1u);
  Vector moved =
      displacement_at(item, PASS(dx), PASS(dy), PASS(dz), args.displaced_axes, strip.corner);
  if (DIMENSIONS > 3 && args.displaced_axes > 3u) moved.axis[3] = load(dw, strip.corner);
  Vector steepness = zero_vector();
  Sample sum = flat_sample(0.0f);
  if (SELDOM(args.first_octave > 0u)) {
    sum.value = load(samples, strip.corner);
    if (GRADIENT && KIND == CELLULAR) sum.gradient = as_vector(load(gradients, strip.corner));
  }

  NO_UNROLL
  for (uint index = args.first_octave; index < args.end_octave; ++index) {
    Octave octave = args.octaves[WIDELY_READ(index)];
    // It is the same in every octave, and from a fixed place a GPU knows that its branches are too.
    octave.periodic = args.octaves[0].periodic;
    const uint entries = index * args.table.per_octave;
    Location at = column_location(PASS(coordinates), args.table, entries,
                                  item.x * args.table.axes[0].stride, strip.slice);
    if (DIMENSIONS > 1) {
      at = on_row(at, PASS(coordinates), args.table.per_plane,
                  entries + args.table.axes[1].first + strip.top);
    }
    if (DIMENSIONS > 1 && SELDOM(args.table.cross_terms > 0u)) {
      at = with_cross_terms(at, PASS(coordinates), args.table, args.table.cross_terms + entries,
                            item.x * args.table.axes[0].stride, strip.top);
    }
    if (ON_SIMPLEX_LATTICE || (args.displaced_axes | args.table.cross_terms) > 0u)
      at = displaced(at, moved, octave);

    Sample noise = octave_noise(at, octave, args.cells);
    if (SELDOM(args.fold != 0.0f)) noise = folded(noise, args.fold);
    Float amplitude = octave.amplitude;
    if (GRADIENT && octave.damping != 0.0f) {
      steepness = steepened(steepness, noise.gradient, octave);
      amplitude = eroded_amplitude(steepness, octave, index == 0u);
    }
    sum = with_octave(sum, noise, amplitude, octave);
  }

  store(samples, strip.corner, sum.value);
  if (GRADIENT && args.writes_gradients != 0u)
    store(gradients, strip.corner, as_four(sum.gradient));
}
