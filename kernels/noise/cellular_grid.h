// Cellular noise on a grid. One item is a strip of one column.
//
// A sample looks among the points of the levels around it. The few that a point beyond those might
// reach are searched for in full.
#pragma once

GROUP_OF(64)
SPECIALISE(DIMENSIONS, 2, 4)
SPECIALISE(METRIC, EUCLIDEAN, CHEBYSHEV)
SPECIALISE(SEEKS, NEAREST_DISTANCE, NEAREST_KEY)

#define GRADIENT false

#include "noise/cellular_levels.h"
#include "noise/strip.h"
#include "noise/window.h"

// `y` is the sample's height as that level counts.
FUNCTION Nearest among(const Walk walk[1], int level, const Column column[1], Float y) {
  Nearest found =
      one_point(extended(LEVEL(level).across[0], LEVEL(level).y[0] - y, METRIC), column[0].key[0]);
  LONG_REPEAT(i, 1, LEVEL_POINTS) {
    const Float distance = extended(LEVEL(level).across[i], LEVEL(level).y[i] - y, METRIC);
    found = with_point(found, distance, column[0].key[i]);
  }
  found.key = found.key ^ LEVEL(level).key;
  return found;
}

FUNCTION Nearest merged(Nearest found, Nearest other) {
  found = with_point(found, other.first, other.key);
  found.second = min(found.second, other.second);
  return found;
}

// No point of another level is nearer than by way of its face, and Manhattan's are exactly as near.
// The margin is for rounding. In 2D a level has too few points to be worth asking.
FUNCTION Nearest with_level(Nearest found, const Walk walk[1], int level, const Column column[1],
                            Face face, Float to_face, Float y, Cells cells) {
  Nearest by_face = one_point(extended(face.first, to_face, METRIC), face.key);
  by_face.second = extended(face.second, to_face, METRIC);
  if (METRIC == MANHATTAN) {
    found = merged(found, by_face);
  } else if (DIMENSIONS == 2 || any_lane(by_face.first - 1e-5f < to_beat(found, cells))) {
    found = merged(found, among(walk, level, column, y));
  }
  return found;
}

FUNCTION Nearest in_window(const Walk walk[1], const Column column[1], Float y, Cells cells) {
  Nearest found = among(walk, LEVELS_BELOW, column, y);
  REPEAT(i, 0, LEVELS_BELOW) {
    const int lower = LEVELS_BELOW - 1 - i;
    const int upper = LEVELS_BELOW + 1 + i;
    const Float down = i == 0 ? y : y + 1.0f;
    const Float up = (i == 0 ? 1.0f : 2.0f) - y;
    found = with_level(found, walk, lower, column, LEVEL(lower).above, down, down + 1.0f, cells);
    found = with_level(found, walk, upper, column, LEVEL(upper).below, up, -up, cells);
  }
  return found;
}

FUNCTION Bool is_unsure(Nearest found, Float clear, Float y, Cells cells) {
  if (LEVELS_BELOW == 1) clear = min(clear, clearance(y, cells));
  return to_beat(found, cells) > one_axis(clear, METRIC);
}

// Euclidean f1 stops at one cell, and by Chebyshev's measure a cell's own point is that near.
#define LOOKS_BEYOND \
  (SEEKS == TWO_DISTANCES || METRIC == MANHATTAN || (METRIC == EUCLIDEAN && SEEKS == NEAREST_KEY))

// Only where the window is not enough, so that no item's result depends on another's.
FUNCTION Nearest searched_again(Nearest found, Bool unsure, Location at, Octave octave,
                                Cells cells) {
  const Nearest searched = nearest_to(at, octave, cells);
  found.first = select(unsure, searched.first, found.first);
  found.second = select(unsure, searched.second, found.second);
  found.key = select(unsure, searched.key, found.key);
  return found;
}

// With what is known of them, for the compiler to fold.
FUNCTION Cells specialised(Cells cells) {
  cells.metric = METRIC;
  cells.result = SEEKS == NEAREST_DISTANCE ? CELL_F1
                 : SEEKS == NEAREST_KEY    ? CELL_VALUE
                 : cells.result == CELL_F2 ? CELL_F2
                                           : CELL_F2_MINUS_F1;
  return cells;
}

// `fractions` is `coordinates` again.
KERNEL(NoiseArgs, READS(uint, coordinates) READS(float, fractions) WRITES(float, samples)) {
  CLAIM(item);
  const Strip strip = strip_of(item, args.band, args.band.rows_an_item);
  const Cells cells = specialised(args.cells);
  const uint plane = args.table.per_plane;

  NO_UNROLL
  for (uint index = args.first_octave; index < args.end_octave; ++index) {
    const Octave octave = args.octaves[index];
    const uint entries = index * args.table.per_octave;
    const Location at =
        column_location(PASS(coordinates), args.table, entries, item.x, strip.slice);
    Column column[1];
    find_column(column, at, octave, cells);
    const Float clear = clearance_across(at, cells);
    const uint top = entries + args.table.axes[1].first + strip.top;
    Walk walk[1];
    start(walk, coordinates[top], octave);
    float next_y = fractions[plane + top];

    NO_UNROLL
    for (uint row = 0u; row < strip.rows; ++row) {
      const uint place = strip.corner + row * strip.width;
      // Asking early hides the wait. Another plane of the table follows this one.
      const Float sum = index > 0u ? load(samples, place) : 0.0f;
      const float y = next_y;
      next_y = fractions[plane + top + row + 1u];
      step_to(walk, y, column, octave);
      Nearest found = in_window(walk, column, y, cells);
      const Bool unsure = is_unsure(found, clear, y, cells);
      if (SELDOM(LOOKS_BEYOND && any_lane(unsure))) {
        found = searched_again(found, unsure, on_row(at, PASS(coordinates), plane, top + row),
                               octave, cells);
      }
      Sample noise = noise_of(found, cells);
      if (args.fold != 0.0f) noise = folded(noise, args.fold);
      store(samples, place, fma(noise.value, octave.amplitude, sum));
    }
  }
}
