// Fills a grid with fractal noise by walking down its columns. One item is a strip of one column.
//
// Lattice points lie in levels across y, and a sample depends only on the few levels around it.
// Each level is worked out once and then serves every row until the column has passed it. The file
// that includes this says what a Column and a Level hold, and how a Window of levels gives a value.
#pragma once

// Rows go in batches of four, whose coordinates come in one load and whose sums share a Float4.
#define BATCHES (STRIP_ROWS / 4)
#define COMPONENT(four, i) \
  ((i) == 0 ? (four).x : (i) == 1 ? (four).y : (i) == 2 ? (four).z : (four).w)

// The including file says how many batches to UNROLL. With all of them, sums stay in registers.
#define IN_REGISTERS (UNROLL == BATCHES)

#include "noise/walk_sums.h"

// Memory keeps up with a CPU only if each batch leaves while the next is worked out. A GPU has
// other threads to run meanwhile, and does better with the stores out of the loop.
#define STORES_EARLY (LANES > 1)

// Where rows are cheap, a strip that stays between two levels is worth code of its own, without
// branches. In 2D it would take more registers than all the rest.
#define HAS_STRAIGHT_RUN (KIND <= PERLIN && !STORES_EARLY && (DIMENSIONS > 2 || !IN_REGISTERS))

// The part of the grid that an item fills.
STRUCT(Strip) {
  uint top, slice;
  uint corner;         // The index of its first sample.
  uint width, height;  // Of the grid.
  bool adds;           // To what an earlier pass has stored.
};

// Four rows' fractions of a cell along y, and their fades.
STRUCT(Batch) { float4 ys, fades; };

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

// `entries` is where the octave's part of the coordinate table starts.
PLAIN_FUNCTION Location column_location(Item item, READABLE(uint, coordinates),
                                        CoordinateTable table, uint entries, uint slice) {
  Location at = origin();
  at.cell.axis[0] = load(coordinates, entries + item.x);
  at.fraction.axis[0] = as_float(load(coordinates, table.per_plane + entries + item.x));
  REPEAT(axis, 2, DIMENSIONS) {
    const uint entry = entries + table.axes[axis].first + (axis == 2 ? slice : 0u);
    at.cell.axis[axis] = coordinates[entry];
    at.fraction.axis[axis] = as_float(coordinates[table.per_plane + entry]);
  }
  return at;
}

// `top` is the entry of the strip's first row, and `plane` the size of a plane of the table.
PLAIN_FUNCTION Batch batch_at(READABLE(float4, fours), uint plane, uint top, uint index) {
  Batch batch;
  batch.ys = fours[(plane + top) / 4u + index];
  batch.fades = fours[(2u * plane + top) / 4u + index];
  return batch;
}

// Such a strip is under a cell long, so a fraction that has not fallen has crossed no level.
PLAIN_FUNCTION bool runs_straight(READABLE(uint, coordinates), uint plane, uint top,
                                  Octave octave) {
  return HAS_STRAIGHT_RUN && octave.axes[1].cells_a_sample < 0.03f &&
         coordinates[plane + top + STRIP_ROWS - 1] >= coordinates[plane + top];
}

// Over a batch that stays within the window. The walk is changed in place, since a copy that is
// handed through several functions may end up in a GPU's slow memory.
FUNCTION void within_window(INOUT Walk walk[1], Batch batch, Cells cells) {
  REPEAT(i, 0, 4) {
    walk[0].values[i] =
        noise_between(walk[0].window, COMPONENT(batch.ys, i), COMPONENT(batch.fades, i), cells);
  }
}

// Over one that may come to new levels. `first` is the entry of its first row.
FUNCTION void across_levels(INOUT Walk walk[1], Batch batch, READABLE(uint, coordinates),
                            uint first, Column column, Octave octave, Cells cells) {
  const bool skips_levels = octave.axes[1].cells_a_sample > 0.99f;
  REPEAT(i, 0, 4) {
    const float y = COMPONENT(batch.ys, i);
    if (SELDOM(y < walk[0].last_y || skips_levels)) {
      if (skips_levels) walk[0].next_level = lowest_level(coordinates[first + i], octave);
      walk[0] = advanced(walk[0], column, octave, cells);
      walk[0].missing_levels = skips_levels ? LEVELS : 1;
    }
    walk[0].last_y = y;
    walk[0].values[i] = noise_between(walk[0].window, y, COMPONENT(batch.fades, i), cells);
    if (!IN_REGISTERS) {
      WORK_OUT_NOW(walk[0].values[i]);
    }
  }
}

// Every lane is on the same row, so they all take these branches together.
FUNCTION void over_batch(INOUT Walk walk[1], Batch batch, READABLE(uint, coordinates), uint first,
                         Column column, Octave octave, Cells cells) {
  const bool coarse = KIND != CELLULAR && octave.axes[1].cells_a_sample < 0.33f;
  if (coarse && batch.ys.x >= walk[0].last_y && batch.ys.w >= batch.ys.x) {
    within_window(walk, batch, cells);
  } else {
    across_levels(walk, batch, PASS(coordinates), first, column, octave, cells);
  }
  walk[0].last_y = batch.ys.w;
}

FUNCTION void store_batch(Item item, WRITABLE(float, samples), Strip strip, uint index,
                          Float4 sums) {
  REPEAT(i, 0, 4) {
    const uint row = 4u * index + i;
    const uint place = strip.corner + row * strip.width;
    if (strip.top + row < strip.height)
      store(samples, place,
            strip.adds ? COMPONENT(sums, i) + load(samples, place) : COMPONENT(sums, i));
  }
}

#define WITH_BATCH(sums) with_batch(sums, walk[0], octave.amplitude, args.fold)

// `fours` is `coordinates` again.
KERNEL(NoiseArgs, READS(uint, coordinates) READS(float4, fours) WRITES(float, samples)) {
  DECLARE_SUMS;
  CLAIM(item);
  Strip strip;
  strip.top = args.first_row + item.y * STRIP_ROWS;
  strip.slice = args.first_slice + item.z;
  strip.corner = (strip.slice * args.height + strip.top) * args.width + item.x;
  strip.width = args.width;
  strip.height = args.height;
  strip.adds = KIND == CELLULAR && args.first_octave > 0u;
  const uint left = strip.height - strip.top;
  const uint rows = IN_REGISTERS || left > STRIP_ROWS ? STRIP_ROWS : left;
  const uint plane = args.table.per_plane;
  const Float4 zero = vec4(0.0f, 0.0f, 0.0f, 0.0f);
  const bool keeps_sums = !STORES_EARLY || args.end_octave > args.first_octave + 1u;
  REPEAT(i, 0, BATCHES) {
    if (keeps_sums) SUMS(i) = zero;
  }

  NO_UNROLL
  for (uint index = args.first_octave; index < args.end_octave; ++index) {
    const Octave octave = args.octaves[index];
    const uint entries = index * args.table.per_octave;
    const Location at = column_location(item, PASS(coordinates), args.table, entries, strip.slice);
    const Column column = column_at(at, octave, args.cells);
    const uint top = entries + args.table.axes[1].first + strip.top;
    Walk walk[1];
    walk[0] = started(coordinates[top], octave);

    if (runs_straight(PASS(coordinates), plane, top, octave)) {
      walk[0] = advanced(walk[0], column, octave, args.cells);
      REPEAT(i, 0, BATCHES) {
        within_window(walk, batch_at(PASS(fours), plane, top, i), args.cells);
        SUMS(i) = WITH_BATCH(SUMS(i));
      }
      continue;
    }
    NO_UNROLL
    for (uint first = 0u; 4u * first < rows; first += UNROLL) {
      REPEAT(unrolled, 0, UNROLL) {
        const uint i = IN_REGISTERS ? unrolled : first + unrolled;
        over_batch(walk, batch_at(PASS(fours), plane, top, i), PASS(coordinates), top + 4u * i,
                   column, octave, args.cells);
        if (STORES_EARLY && index + 1u == args.end_octave) {
          store_batch(item, PASS(samples), strip, i, WITH_BATCH(keeps_sums ? SUMS(i) : zero));
        } else {
          UPDATE_SUMS(i, WITH_BATCH);
        }
      }
    }
  }

  if (STORES_EARLY) return;
  REPEAT(i, 0, BATCHES) store_batch(item, PASS(samples), strip, i, SUMS(i));
}
