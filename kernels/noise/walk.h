// Fills a grid with fractal noise by walking down its columns. One item is a strip of one column.
// The file that includes this says how a Window of levels gives a value.
#pragma once

// Rows go in batches of four, whose coordinates come in one load and whose sums share a Float4.
#define BATCHES (STRIP_ROWS / 4)

// The including file says how many batches to UNROLL. With all of them, sums stay in registers.
#define IN_REGISTERS (UNROLL == BATCHES)

#define ROTATES false

#include "noise/strip.h"
#include "noise/walk_sums.h"
#include "noise/window.h"

// Memory keeps up with a CPU only if each batch leaves while the next is worked out. A GPU has
// other threads to run meanwhile, and does better with the stores out of the loop.
#define STORES_EARLY (LANES > 1)

// Where rows are cheap, a strip that stays between two levels is worth code of its own, without
// branches. In 2D it would take more registers than all the rest.
#define HAS_STRAIGHT_RUN (KIND <= PERLIN && !STORES_EARLY && (DIMENSIONS > 2 || !IN_REGISTERS))

// Four rows' fractions of a cell along y, and their fades.
STRUCT(Batch) { float4 ys, fades; };

FUNCTION Float term(Float value, float fold) {
  return FOLDED ? folded(flat_sample(value), fold).value : value;
}

FUNCTION Float4 with_batch(Float4 sums, const Float values[4], float amplitude, float fold) {
  return vec4(
      fma(term(values[0], fold), amplitude, sums.x), fma(term(values[1], fold), amplitude, sums.y),
      fma(term(values[2], fold), amplitude, sums.z), fma(term(values[3], fold), amplitude, sums.w));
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

// Over a batch that stays within the window.
FUNCTION void within_window(INOUT Float values[4], Window window, Batch batch) {
  REPEAT(i, 0, 4) {
    values[i] = noise_between(window, COMPONENT(batch.ys, i), COMPONENT(batch.fades, i)).value;
  }
}

// Over one that may come to new levels.
FUNCTION void across_levels(INOUT Float values[4], INOUT Walk walk[1], Batch batch,
                            const Column column[1], Octave octave) {
  REPEAT(i, 0, 4) {
    step_to(walk, COMPONENT(batch.ys, i), column, octave);
    values[i] =
        noise_between(walk[0].window, COMPONENT(batch.ys, i), COMPONENT(batch.fades, i)).value;
    if (!IN_REGISTERS) {
      WORK_OUT_NOW(values[i]);
    }
  }
}

// Every lane is on the same row, so they all take these branches together.
FUNCTION void over_batch(INOUT Float values[4], INOUT Walk walk[1], Batch batch,
                         const Column column[1], Octave octave) {
  const bool coarse = octave.axes[1].cells_a_sample < 0.33f;
  if (coarse && batch.ys.x >= walk[0].last_y && batch.ys.w >= batch.ys.x) {
    within_window(values, walk[0].window, batch);
  } else {
    across_levels(values, walk, batch, column, octave);
  }
  walk[0].last_y = batch.ys.w;
}

FUNCTION void store_batch(Item item, WRITABLE(float, samples), Strip strip, uint index,
                          Float4 sums) {
  REPEAT(i, 0, 4) {
    const uint row = 4u * index + i;
    if (row < strip.rows) store(samples, strip.corner + row * strip.width, COMPONENT(sums, i));
  }
}

#define WITH_BATCH(sums) with_batch(sums, values, octave.amplitude, args.fold)

// `fours` is `coordinates` again.
KERNEL(NoiseArgs, READS(uint, coordinates) READS(float4, fours) WRITES(float, samples)) {
  DECLARE_SUMS;
  CLAIM(item);
  const Strip strip =
      strip_of(item, args.band, KIND <= PERLIN ? STRIP_ROWS : args.band.rows_an_item);
  const uint rows = IN_REGISTERS ? STRIP_ROWS : strip.rows;
  const uint plane = args.table.per_plane;
  const Float4 zero = vec4(0.0f, 0.0f, 0.0f, 0.0f);
  const bool keeps_sums = !STORES_EARLY || args.end_octave > 1u;
  REPEAT(i, 0, BATCHES) {
    if (keeps_sums) SUMS(i) = zero;
  }

  NO_UNROLL
  for (uint index = 0u; index < args.end_octave; ++index) {
    const Octave octave = args.octaves[index];
    const uint entries = index * args.table.per_octave;
    Column column[1];
    column[0] = column_at(
        column_location(PASS(coordinates), args.table, entries, item.x, strip.slice), octave);
    const uint top = entries + args.table.axes[1].first + strip.top;
    Walk walk[1];
    start(walk, coordinates[top], octave);
    Float values[4];

    if (runs_straight(PASS(coordinates), plane, top, octave)) {
      advance(walk, column, octave);
      REPEAT(i, 0, BATCHES) {
        within_window(values, walk[0].window, batch_at(PASS(fours), plane, top, i));
        SUMS(i) = WITH_BATCH(SUMS(i));
      }
      continue;
    }
    NO_UNROLL
    for (uint first = 0u; 4u * first < rows; first += UNROLL) {
      REPEAT(unrolled, 0, UNROLL) {
        const uint i = IN_REGISTERS ? unrolled : first + unrolled;
        over_batch(values, walk, batch_at(PASS(fours), plane, top, i), column, octave);
        if (STORES_EARLY && index + 1u == args.end_octave) {
          store_batch(item, PASS(samples), strip, i, WITH_BATCH(keeps_sums ? SUMS(i) : zero));
        } else {
          UPDATE_SUMS(i, WITH_BATCH);
        }
      }
    }
  }

  if (STORES_EARLY) return;
  // A whole strip needs no test for each row.
  Strip whole = strip;
  whole.rows = STRIP_ROWS;
  if (strip.rows == STRIP_ROWS) {
    REPEAT(i, 0, BATCHES) store_batch(item, PASS(samples), whole, i, SUMS(i));
  } else {
    REPEAT(i, 0, BATCHES) store_batch(item, PASS(samples), strip, i, SUMS(i));
  }
}
