// Fills a grid with fractal noise by walking down its columns. One item is a strip of one column.
//
// Lattice points lie in levels across y, and a sample depends only on the few levels around it.
// Each level is worked out once and then serves every row until the column has passed it. The file
// that includes this says what a Column and a Level hold, and how a Window of levels gives a value.
#pragma once

#define FOLDED (VARIANT % 2 == 1)

// Rows go in batches of four, whose ticks come in one load and whose sums share a scratch slot.
#define BATCHES (STRIP_ROWS / 4)
#define COMPONENT(four, i) \
  ((i) == 0 ? (four).x : (i) == 1 ? (four).y : (i) == 2 ? (four).z : (four).w)

// The including file says how many batches to UNROLL. With all of them, sums need no scratch.
#define IN_REGISTERS (UNROLL == BATCHES)

// Memory keeps up with a CPU only if each batch leaves while the next is worked out. A GPU has
// other threads to run meanwhile, and does better with the stores out of the loop.
#define STORES_EARLY (LANES > 1)

// Where rows are cheap, a strip that stays between two levels is worth code of its own, without
// branches. In 2D it would take more registers than all the rest.
#define HAS_STRAIGHT_RUN (KIND <= PERLIN && !STORES_EARLY && (DIMENSIONS > 2 || !IN_REGISTERS))

STRUCT(Walk) {
  Window window;
  uint next_level;
  int missing_levels;
  float last_y;
  Float values[4];  // Of the last batch.
};

FUNCTION uint lowest_level(uint cell, Octave octave) {
  return (LEVELS_BELOW > 0 && cell == 0u ? octave.axes[1].period : cell) - LEVELS_BELOW;
}

// Its first row seems to have crossed a level, which fills the window.
FUNCTION Walk started(uint cell, Octave octave) {
  Walk walk;
  walk.next_level = lowest_level(cell, octave);
  walk.missing_levels = LEVELS;
  walk.last_y = 2.0f;
  return walk;
}

FUNCTION Walk advanced(Walk walk, Column column, Octave octave, Cells cells) {
  NO_UNROLL
  for (; walk.missing_levels > 0; --walk.missing_levels) {
    REPEAT(i, 1, LEVELS) walk.window.level[i - 1] = walk.window.level[i];
    walk.window.level[LEVELS - 1] = level_at(column, walk.next_level, octave, cells);
    walk.next_level = walk.next_level + 1u == octave.axes[1].period ? 0u : walk.next_level + 1u;
  }
  return walk;
}

FUNCTION Float4 with_batch(Float4 sums, Walk walk, float amplitude, float fold) {
  if (FOLDED) {
    REPEAT(i, 0, 4) walk.values[i] = folded(flat_sample(walk.values[i]), fold).value;
  }
  return vec4(fma(walk.values[0], amplitude, sums.x), fma(walk.values[1], amplitude, sums.y),
              fma(walk.values[2], amplitude, sums.z), fma(walk.values[3], amplitude, sums.w));
}

// GLSL cannot pass a buffer to a function, so the kernel's parts are macros and included files.
#define TICK_BATCH(in_plane, batch) tick_batches[((in_plane) * plane + y_ticks) / 4u + (batch)]
#define VALUE_OF_ROW(i) \
  noise_between(walk.window, COMPONENT(ys, i), COMPONENT(fades, i), args.cells)
#define WITH_BATCH(sums) with_batch(sums, walk, octave.amplitude, args.fold)
#define ADD_BATCH(batch, unrolled)                       \
  if (IN_REGISTERS)                                      \
    own_sums[unrolled] = WITH_BATCH(own_sums[unrolled]); \
  else                                                   \
    update_scratch(batch, WITH_BATCH)
#define PLACE(row) (corner + (row) * args.width)
#define STORE_ROW(row, sum)      \
  if (top + (row) < args.height) \
  store(samples, PLACE(row), adds ? (sum) + load(samples, PLACE(row)) : (sum))

// `tick_batches` is `ticks` again.
KERNEL(NoiseArgs, READS(0, uint, ticks) READS(1, float4, tick_batches) WRITES(2, float, samples)) {
  CLAIM(item);
  const uint top = args.first_row + item.y * STRIP_ROWS;
  const uint slice = args.first_slice + item.z;
  const uint plane = args.table.per_plane;
  const uint rows = IN_REGISTERS || args.height - top > STRIP_ROWS ? STRIP_ROWS : args.height - top;
  const uint corner = (slice * args.height + top) * args.width + item.x;
  const bool adds = KIND == CELLULAR && args.first_octave > 0u;
  const bool keeps_sums = !STORES_EARLY || args.end_octave > args.first_octave + 1u;
  Float4 own_sums[BATCHES];
  REPEAT(batch, 0, BATCHES) {
    own_sums[batch] = vec4(0.0f, 0.0f, 0.0f, 0.0f);
    if (!IN_REGISTERS && keeps_sums) scratch(batch) = own_sums[batch];
  }

  NO_UNROLL
  for (uint index = args.first_octave; index < args.end_octave; ++index) {
    const Octave octave = args.octaves[index];
    const uint own_ticks = index * args.table.per_octave;
    Location at = origin();
    at.cell.axis[0] = load(ticks, own_ticks + item.x);
    at.fraction.axis[0] = as_float(load(ticks, plane + own_ticks + item.x));
    REPEAT(axis, 2, DIMENSIONS) {
      const uint tick = own_ticks + args.table.axes[axis].first + (axis == 2 ? slice : 0u);
      at.cell.axis[axis] = ticks[tick];
      at.fraction.axis[axis] = as_float(ticks[plane + tick]);
    }
    const Column column = column_at(at, octave, args.cells);

    const uint y_ticks = own_ticks + args.table.axes[1].first + top;
    const bool skips_levels = octave.axes[1].cells_a_sample > 0.99f;
    const bool coarse = KIND != CELLULAR && octave.axes[1].cells_a_sample < 0.33f;
    Walk walk = started(ticks[y_ticks], octave);

#include "noise/walk_straight.h"

    NO_UNROLL
    for (uint first = 0u; 4u * first < rows; first += UNROLL) {
      REPEAT(unrolled, 0, UNROLL) {
        const uint batch = first + unrolled;
        const float4 ys = TICK_BATCH(1u, batch);
        const float4 fades = TICK_BATCH(2u, batch);
#include "noise/walk_batch.h"
        if (STORES_EARLY && index + 1u == args.end_octave) {
          const Float4 sums = WITH_BATCH(keeps_sums ? scratch(batch) : own_sums[0]);
          REPEAT(i, 0, 4) {
            STORE_ROW(4u * batch + i, COMPONENT(sums, i));
          }
        } else {
          ADD_BATCH(batch, unrolled);
        }
      }
    }
  }

  if (STORES_EARLY) return;
  REPEAT(row, 0, STRIP_ROWS) {
    STORE_ROW(row, COMPONENT(IN_REGISTERS ? own_sums[row / 4] : scratch(row / 4), row % 4));
  }
}
