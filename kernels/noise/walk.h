// Fills a grid with fractal noise by walking down its columns. One item is a strip of one column.
//
// Lattice points lie in levels across y, and a sample depends only on the few levels around it.
// Each level is worked out once and then serves every row until the column has passed it. The file
// that includes this says what a Column and a Level hold, and how a Window of levels gives a value.
#pragma once

#define FOLDED (VARIANT / 3 % 2 == 1)
#define IN_PASSES (KIND == CELLULAR)

// Rows go in batches of four, whose ticks come in one load.
#define BATCHES (STRIP_ROWS / 4)

// Where a row costs little, a GPU unrolls the whole strip to keep the sums in registers. Otherwise
// they are in scratch memory, and the code is an eighth as long.
#define UNROLLED (LONG_CODE_IS_CHEAP && (KIND == VALUE || KIND == PERLIN))
#define SUMS(known_batch, batch) (UNROLLED ? own_sums[known_batch] : scratch(batch))
#define SET_SUMS(known_batch, batch, sums) \
  if (UNROLLED) {                          \
    own_sums[known_batch] = exactly(sums); \
  } else {                                 \
    scratch(batch) = exactly(sums);        \
  }

#define COMPONENT(four, i) \
  ((i) == 0 ? (four).x : (i) == 1 ? (four).y : (i) == 2 ? (four).z : (four).w)

STRUCT(Walk) {
  Window window;
  uint next_level;
};

FUNCTION Walk advanced(Walk walk, int levels, Column column, Octave octave, Cells cells) {
  NO_UNROLL
  for (; levels > 0; --levels) {
    REPEAT(i, 1, LEVELS) walk.window.level[i - 1] = walk.window.level[i];
    walk.window.level[LEVELS - 1] = level_at(column, walk.next_level, octave, cells);
    walk.next_level = walk.next_level + 1u == octave.axes[1].period ? 0u : walk.next_level + 1u;
  }
  return walk;
}

FUNCTION uint lowest_level(uint cell, Octave octave) {
  return (LEVELS_BELOW > 0 && cell == 0u ? octave.axes[1].period : cell) - LEVELS_BELOW;
}

// `tick_batches` is `ticks` again.
KERNEL(NoiseArgs, READS(0, uint, ticks) READS(1, float4, tick_batches) WRITES(2, float, samples)) {
  CLAIM(item);
  const uint top = item.y * STRIP_ROWS;
  const uint plane = args.table.per_plane;
  const uint rows = args.height - top < STRIP_ROWS ? args.height - top : STRIP_ROWS;
  Float4 own_sums[BATCHES];
  REPEAT(batch, 0, BATCHES) {
    SET_SUMS(batch, batch, vec4(0.0f, 0.0f, 0.0f, 0.0f));
  }

  NO_UNROLL
  for (uint index = args.first_octave; index < args.end_octave; ++index) {
    const Octave octave = args.octaves[index];
    const uint own_ticks = index * args.table.per_octave;
    Location at = origin();
    at.cell.axis[0] = load(ticks, own_ticks + item.x);
    at.fraction.axis[0] = as_float(load(ticks, plane + own_ticks + item.x));
    REPEAT(axis, 2, DIMENSIONS) {
      const uint tick = own_ticks + args.table.axes[axis].first + (axis == 2 ? item.z : 0u);
      at.cell.axis[axis] = ticks[tick];
      at.fraction.axis[axis] = as_float(ticks[plane + tick]);
    }
    const Column column = column_at(at, octave, args.cells);

    const uint y_ticks = own_ticks + args.table.axes[1].first + top;
    const bool skips_levels = octave.axes[1].cells_a_sample > 0.99f;
    Walk walk;
    walk.next_level = lowest_level(ticks[y_ticks], octave);
    int missing = LEVELS;
    float last_y = 2.0f;

    REPEAT(unrolled, 0, 1 + (BATCHES - 1) * UNROLLED) {
      NO_UNROLL
      for (uint looped = 0u; looped < (UNROLLED ? 1u : (rows + 3u) / 4u); ++looped) {
        const uint batch = unrolled + looped;
        const float4 ys = tick_batches[(plane + y_ticks) / 4u + batch];
        const float4 fades = tick_batches[(2u * plane + y_ticks) / 4u + batch];
        const Float4 before = SUMS(unrolled, batch);
        Float sums[4];
        REPEAT(within, 0, 4) {
          const uint row = 4u * batch + within;
          const float y = COMPONENT(ys, within);
          // Every lane is on the same row, so they all take this branch together.
          if (SELDOM(y < last_y || skips_levels)) {
            if (skips_levels) walk.next_level = lowest_level(ticks[y_ticks + row], octave);
            walk = advanced(walk, missing, column, octave, args.cells);
            missing = skips_levels ? LEVELS : 1;
          }
          last_y = y;
          Float value = noise_between(walk.window, y, COMPONENT(fades, within), args.cells);
          if (FOLDED) value = folded(flat_sample(value), args.fold).value;
          sums[within] = fma(value, octave.amplitude, COMPONENT(before, within));
        }
        SET_SUMS(unrolled, batch, vec4(sums[0], sums[1], sums[2], sums[3]));
      }
    }
  }

  const uint first = (item.z * args.height + top) * args.width + item.x;
  REPEAT(row, 0, STRIP_ROWS) {
    if (top + row < args.height) {
      Float sum = COMPONENT(SUMS(row / 4, row / 4), row % 4);
      if (IN_PASSES && args.first_octave > 0u) sum = sum + load(samples, first + row * args.width);
      store(samples, first + row * args.width, sum);
    }
  }
}
