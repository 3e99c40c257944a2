// Fills a grid with fractal noise. One item is a strip: one column of STRIP_ROWS rows.
#pragma once

#include "noise/grid_args.h"
#include "noise/perlin.h"
#include "noise/simplex.h"

#define KIND VARIANT
#define ROWS STRIP_ROWS(KIND)

// A macro, because a column's tick differs from lane to lane and the others do not.
#define PLACE(tick) make_place((tick).x, as_float((tick).y))

KERNEL(GridArgs, READS(0, uint4, ticks) WRITES(1, float, samples)) {
  CLAIM(item);
  const uint top = item.y * ROWS;

  Float sums[ROWS];
  UNROLL_ON_GPU
  for (int row = 0; row < ROWS; ++row) sums[row] = 0.0f;

  NO_UNROLL
  for (uint index = 0u; index < args.octave_count; ++index) {
    const Octave octave = args.octaves[index];
    const uint first_tick = index * args.ticks_per_octave;
    const uint x_tick = first_tick + item.x;
    const uint y_ticks = first_tick + args.first_y_tick + top;
    const uint z_tick = first_tick + args.first_z_tick + item.z;
    const Uint4 x = load(ticks, x_tick);
    const uint4 z = ticks[z_tick];

    Location at;
    at.axis[0] = PLACE(x);
    at.axis[1] = make_place(0u, 0.0f);
    at.axis[2] = PLACE(z);

    if (KIND == PERLIN) {
      Vector faded;
      faded.axis[0] = as_float(x.z);
      faded.axis[1] = 0.0f;
      faded.axis[2] = as_float(z.z);
      const PerlinColumn column = perlin_column(at, faded, octave);

      uint upper_cell = ticks[y_ticks].x;
      Line upper = perlin_line(column, axis_key(upper_cell, 1, octave.seed));
      Line lower = upper;
      Line change = upper;
      UNROLL_ON_GPU
      for (uint row = 0u; row < ROWS; ++row) {
        const uint4 y = ticks[y_ticks + row];
        // Every lane is on the same row, so all take this loop together: once on entering the
        // next cell, and twice where an octave finer than the grid has skipped some.
        NO_UNROLL
        while (upper_cell != y.x + 1u) {
          upper_cell = upper_cell == y.x ? y.x + 1u : y.x;
          lower = upper;
          upper = perlin_line(column, axis_key(upper_cell, 1, octave.seed));
          change = line_change(lower, upper);
        }
        sums[row] = add_perlin(sums[row], lower, change, as_float(y.y), as_float(y.z));
      }
    } else {
      // Each axis of the grid moves a sample along its own lattice axis, and skews all of them.
      const Uint4 x_skew = load(ticks, args.first_skew_tick + x_tick);
      const uint4 z_skew = ticks[args.first_skew_tick + z_tick];
      const Place skew = add_places(PLACE(x_skew), PLACE(z_skew));
      UNROLL
      for (int axis = 0; axis < DIMENSIONS; ++axis) at.axis[axis] = add_places(at.axis[axis], skew);

      UNROLL_ON_GPU
      for (uint row = 0u; row < ROWS; ++row) {
        const uint4 y = ticks[y_ticks + row];
        const uint4 y_skew = ticks[args.first_skew_tick + y_ticks + row];
        Location skewed;
        UNROLL
        for (int axis = 0; axis < DIMENSIONS; ++axis) {
          skewed.axis[axis] = add_places(at.axis[axis], PLACE(y_skew));
        }
        skewed.axis[1] = add_places(skewed.axis[1], PLACE(y));
        sums[row] =
            fma(simplex_noise(skewed, octave.seed), octave.amplitude * simplex_scale, sums[row]);
      }
    }
  }

  const uint first = (item.z * args.height + top) * args.width + item.x;
  UNROLL_ON_GPU
  for (uint row = 0u; row < ROWS; ++row) {
    if (top + row < args.height) store(samples, first + row * args.width, sums[row]);
  }
}
