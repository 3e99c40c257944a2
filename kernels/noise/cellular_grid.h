// Cellular noise on a grid. One item is a strip of one column.
//
// A sample looks among the points of the levels around it. The few that a point beyond those might
// reach are searched for in full.
#pragma once

GROUP_OF(64)
SPECIALISE(DIMENSIONS, 2, 4)
SPECIALISE(METRIC, EUCLIDEAN, CHEBYSHEV)
SPECIALISE(SEEKS, NEAREST_DISTANCE, NEAREST_KEY)
// Code that wraps cells slows a GPU even where it never runs, and NVIDIA's OpenGL by nearly half.
GPU_SWITCH(MAY_TILE)

#define GRADIENT false

#include "noise/cellular_levels.h"
#include "noise/strip.h"
#include "noise/window.h"

#define DISTANCE(i) extended(LEVEL(level).across[i], LEVEL(level).y[i] - y, METRIC)

// `y` is the sample's height as that level counts.
FUNCTION Nearest among(const Walk walk[1], int level, const Column column[1], Float y) {
  Nearest found = one_point(DISTANCE(0), column[0].key[0]);
  LONG_REPEAT(pair, 0, (LEVEL_POINTS - 1) / 2) {
    found = with_pair(found, DISTANCE(2 * pair + 1), column[0].key[2 * pair + 1],
                      DISTANCE(2 * pair + 2), column[0].key[2 * pair + 2]);
  }
  if (LEVEL_POINTS % 2 == 0)
    found = with_point(found, DISTANCE(LEVEL_POINTS - 1), column[0].key[LEVEL_POINTS - 1]);
  found.key = found.key ^ LEVEL(level).key;
  return found;
}

FUNCTION Nearest merged(Nearest found, Nearest other) {
  found = with_point(found, other.first, other.key);
  found.second = lesser(found.second, other.second);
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

// Only where the window is not enough, so that no item's result depends on another's. Manhattan's
// window has points that a further search would count again.
FUNCTION Nearest searched_again(Nearest found, Bool unsure, Location at, Octave octave,
                                Cells cells) {
  const Nearest searched = METRIC == MANHATTAN ? nearest_to(at, octave, cells)
                                               : among_outer_cells(found, at, octave, cells);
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

// Sums are quicker to reach in an item's own memory, but llvmpipe gets such an array wrong.
#if defined(TARGET_CUDA) || defined(TARGET_OPENCL) || defined(GL_NV_gpu_shader5)
#define OWN_SUMS true
#else
#define OWN_SUMS false
#endif

// `fractions` is `coordinates` again.
KERNEL(NoiseArgs, READS(uint, coordinates) READS(float, fractions) WRITES(float, samples)) {
  CLAIM(item);
  const Strip strip = strip_of(item, args.band, args.band.rows_an_item);
  const Cells cells = specialised(args.cells);
  const uint plane = args.table.per_plane;
  Float sums[OWN_SUMS ? CELLULAR_ROWS : 1];
  for (uint row = 0u; OWN_SUMS && row < strip.rows; ++row)
    sums[row] = args.first_octave > 0u ? load(samples, strip.corner + row * strip.width) : 0.0f;

  NO_UNROLL
  for (uint index = args.first_octave; index < args.end_octave; ++index) {
    Octave octave = args.octaves[index];
    if (!MAY_TILE) octave.periodic = 0u;
    const uint entries = index * args.table.per_octave;
    const Location at =
        column_location(PASS(coordinates), args.table, entries, item.x, strip.slice);
    Column column[1];
    find_column(column, at, octave, cells);
    const Float clear = clearance_across(at, cells);
    const uint top = entries + args.table.axes[1].first + strip.top;
    Walk walk[1];
    start(walk, coordinates[top], octave);
    Float amplitude = octave.amplitude;
    WORK_OUT_NOW(amplitude);
    float next_y = fractions[plane + top];

    NO_UNROLL
    for (uint row = 0u; row < strip.rows; ++row) {
      const uint place = strip.corner + row * strip.width;
      // Asking early hides the wait. Another plane of the table follows this one.
      const Float sum = OWN_SUMS ? sums[row] : index > 0u ? load(samples, place) : 0.0f;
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
      if (OWN_SUMS) {
        sums[row] = fma(noise.value, amplitude, sum);
      } else {
        store(samples, place, fma(noise.value, amplitude, sum));
      }
    }
  }
  for (uint row = 0u; OWN_SUMS && row < strip.rows; ++row)
    store(samples, strip.corner + row * strip.width, sums[row]);
}
