// Fractal noise of any kind, one sample at a time: for warped grids, scattered points and
// gradients, and for the kinds that have no walk.
#pragma once

GROUP_OF(64)
ALSO_ALONE
SPECIALISE(DIMENSIONS, 1, MAX_DIMENSIONS)
SPECIALISE(KIND, VALUE, CLASSIC_SIMPLEX)
SWITCH(GRADIENT)

#include "noise/cellular.h"
#include "noise/cubic.h"
#include "noise/simplex.h"
#include "noise/strip.h"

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

STRUCT(Point) {
  Vector displacement;
  Sample sum;
  Vector steepness;
};

FUNCTION Point with_octave(Point point, Sample noise, Octave octave, bool is_first, float fold) {
  if (SELDOM(fold != 0.0f)) noise = folded(noise, fold);
  Float amplitude = octave.amplitude;
  if (GRADIENT && octave.damping != 0.0f) {
    // Detail dies away on steep ground, as if washed off it.
    EACH_AXIS(axis) {
      point.steepness.axis[axis] =
          fma(noise.gradient.axis[axis], octave.damping, point.steepness.axis[axis]);
    }
    if (!is_first)
      amplitude = amplitude * reciprocal(dot_product(point.steepness, point.steepness) + 1.0f);
  }
  point.sum.value = fma(noise.value, amplitude, point.sum.value);
  EACH_AXIS(axis) {
    point.sum.gradient.axis[axis] =
        fma(noise.gradient.axis[axis], amplitude, point.sum.gradient.axis[axis]);
  }
  return point;
}

// A GPU's item has several rows, and where the noise is cheap it takes them together, so that they
// share the loading of each octave. A CPU's lanes share that already.
#ifdef TARGET_CPU
#define ROWS 1
#define ROWS_AT_ONCE 1
#elif (KIND <= SIMPLEX || KIND == WHITE) && DIMENSIONS > 1
#define ROWS POINT_ROWS
#define ROWS_AT_ONCE ROWS
#else
#define ROWS POINT_ROWS
#define ROWS_AT_ONCE 1
#endif

#define HAS_ROW(i) ((i) == 0 || row + (i) < strip.rows)

// Each sample is moved from its place on the grid by `dx` and the rest, in samples. Scattered
// points all start from the grid's first sample. `fours` is `coordinates` again.
KERNEL(NoiseArgs, READS(uint, coordinates) READS(uint4, fours) WRITES(float, samples)
                      MAY_WRITE(float4, gradients) MAY_READ(float, dx) MAY_READ(float, dy)
                          MAY_READ(float, dz) MAY_READ(float, dw)) {
  CLAIM(item);
  const Strip strip = strip_of(item, args.band, ROWS);
  NO_UNROLL
  for (uint row = 0u; row < strip.rows; row += ROWS_AT_ONCE) {
    Point points[ROWS_AT_ONCE];
    REPEAT(i, 0, ROWS_AT_ONCE) {
      const uint place = strip.corner + (HAS_ROW(i) ? row + i : 0u) * strip.width;
      Vector moved = zero_vector();
      if (args.displaced_axes > 0u) moved.axis[0] = load(dx, place);
      if (DIMENSIONS > 1 && args.displaced_axes > 1u) moved.axis[1] = load(dy, place);
      if (DIMENSIONS > 2 && args.displaced_axes > 2u) moved.axis[2] = load(dz, place);
      if (DIMENSIONS > 3 && args.displaced_axes > 3u) moved.axis[3] = load(dw, place);
      points[i].displacement = moved;
      points[i].steepness = zero_vector();
      points[i].sum = flat_sample(0.0f);
      if (SELDOM(args.first_octave > 0u)) {
        points[i].sum.value = load(samples, place);
        if (GRADIENT && KIND == CELLULAR)
          points[i].sum.gradient = as_vector(load(gradients, place));
      }
    }

    NO_UNROLL
    for (uint index = args.first_octave; index < args.end_octave; ++index) {
      Octave octave = args.octaves[WIDELY_READ(index)];
      // It is the same in every octave, and from a fixed place a GPU knows that its branches are
      // too.
      octave.periodic = args.octaves[0].periodic;
      const uint entries = index * args.table.per_octave;
      const Location column = column_location(PASS(coordinates), args.table, entries,
                                              item.x * args.table.axes[0].stride, strip.slice);
      const uint top = entries + args.table.axes[1].first + strip.top + row;
      const uint4 cells = fours[top / 4u];
      const uint4 fractions = fours[(args.table.per_plane + top) / 4u];
      REPEAT(i, 0, ROWS_AT_ONCE) {
        if (HAS_ROW(i)) {
          Location at = column;
          if (ROWS_AT_ONCE > 1) {
            at.cell.axis[1] = COMPONENT(cells, i);
            at.fraction.axis[1] = as_float(COMPONENT(fractions, i));
          } else if (DIMENSIONS > 1) {
            at = on_row(at, PASS(coordinates), args.table.per_plane, top);
          }
          if (ON_SIMPLEX_LATTICE || args.displaced_axes > 0u)
            at = displaced(at, points[i].displacement, octave);
          points[i] = with_octave(points[i], octave_noise(at, octave, args.cells), octave,
                                  index == 0u, args.fold);
        }
      }
    }

    REPEAT(i, 0, ROWS_AT_ONCE) {
      const uint place = strip.corner + (row + i) * strip.width;
      if (HAS_ROW(i)) {
        store(samples, place, points[i].sum.value);
        if (GRADIENT && args.writes_gradients != 0u)
          store(gradients, place, as_four(points[i].sum.gradient));
      }
    }
  }
}
