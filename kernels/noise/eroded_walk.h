// Fills a grid with eroded noise by walking down its columns. One item is a strip of one column.
// The file that includes this says how a Window of levels gives a value and its gradient.
#pragma once

#define ROTATES false

#include "noise/erosion.h"
#include "noise/strip.h"
#include "noise/window.h"

// Each row keeps its sum and its steepness from one octave to the next. A GPU has registers for
// only a part of a strip, and only in a loop that is unrolled whole.
#ifdef TARGET_CPU
#define PART_ROWS STRIP_ROWS
#define UNROLL 1
#else
#define PART_ROWS (8 + 2 / DIMENSIONS * 8)  // 16 in two dimensions.
#define UNROLL PART_ROWS
#endif

// `fractions` is `coordinates` again.
KERNEL(NoiseArgs, READS(uint, coordinates) READS(float, fractions) WRITES(float, samples)) {
  CLAIM(item);
  const Strip strip = strip_of(item, args.band, args.band.rows_an_item);
  const uint plane = args.table.per_plane;
  NO_UNROLL
  for (uint part = 0u; part < strip.rows; part += PART_ROWS) {
    Float sums[PART_ROWS];
    Vector steepness[PART_ROWS];
    REPEAT(row, 0, PART_ROWS) {
      sums[row] = 0.0f;
      EACH_AXIS(axis) steepness[row].axis[axis] = 0.0f;
    }

    NO_UNROLL
    for (uint index = 0u; index < args.end_octave; ++index) {
      const Octave octave = args.octaves[index];
      const uint entries = index * args.table.per_octave;
      Column column[1];
      column[0] = column_at(
          column_location(PASS(coordinates), args.table, entries, item.x, strip.slice), octave);
      const uint top = entries + args.table.axes[1].first + strip.top + part;
      const bool leaps = octave.axes[1].cells_a_sample >= FINEST_WALK;
      Walk walk[1];
      start(walk, coordinates[top], octave);

      NO_UNROLL
      for (uint first = 0u; first < PART_ROWS && part + first < strip.rows; first += UNROLL) {
        REPEAT(unrolled, 0, UNROLL) {
          const uint row = UNROLL == PART_ROWS ? unrolled : first + unrolled;
          const float y = fractions[plane + top + row];
          if (SELDOM(y < walk[0].last_y || leaps)) {
            if (leaps) start(walk, coordinates[top + row], octave);
            advance(walk, column, octave);
          }
          walk[0].last_y = y;
          const Sample noise = noise_between(walk[0].window, y, fractions[2u * plane + top + row]);
          const Vector steeper = steepened(steepness[row], noise.gradient, octave);
          EACH_AXIS(axis) steepness[row].axis[axis] = steeper.axis[axis];
          sums[row] = fma(noise.value, eroded_amplitude(steeper, octave, index == 0u), sums[row]);
        }
      }
    }

    REPEAT(row, 0, PART_ROWS) {
      if (part + row < strip.rows)
        store(samples, strip.corner + (part + row) * strip.width, sums[row]);
    }
  }
}
