// The levels of cellular noise, for noise/window.h.
//
// A feature point's distance across a column is the same on every row, so a level keeps that for
// the cells around the column.
#pragma once

#include "noise/cellular.h"

// Manhattan distances are the longest. They take two more levels, and below four dimensions the
// nearest of the cells that are two away. GLSL's preprocessor needs these as arithmetic.
#define LEVELS_BELOW (1 + METRIC % 2)
#define LEVELS (1 + 2 * LEVELS_BELOW)
#define NEIGHBOURS (3 + DIMENSIONS / 3 * 6 + DIMENSIONS / 4 * 18)              // 3, 9 or 27
#define OUTLIERS (METRIC % 2 * (1 + DIMENSIONS / 3 * 3 - DIMENSIONS / 4 * 4))  // 1, 4 or 0
#define LEVEL_POINTS (NEIGHBOURS + OUTLIERS)
#define ROTATES (LANES > 1)

// A point's cell along an axis other than y, as `neighbour` counts. The neighbours are the digits
// of its number in base 3. Two outliers lie out along x, and two along z.
#define DIGIT(i, axis) ((i) / ((axis) == 0 ? 1 : (axis) == 2 ? 3 : 9) % 3)
#define OUTLIER(i, axis) ((i) / 2 == (axis) / 2 ? 3 : (i) & 1)
#define NTH(i, axis) ((i) < NEIGHBOURS ? DIGIT(i, axis) : OUTLIER((i) - NEIGHBOURS, axis))

STRUCT(Column) {
  Uint key[LEVEL_POINTS];
  Vector to_centre[LEVEL_POINTS];
  float jitter;
};

// What is nearest to the place where the column enters a level, or leaves it.
STRUCT(Face) {
  Float first, second;
  Uint key;
};

STRUCT(Level) {
  Float y[LEVEL_POINTS];  // Each point's height in the level.
  Float across[LEVEL_POINTS];
  Uint key;
  Face below, above;
};
STRUCT(Window) { Level level[LEVELS]; };

FUNCTION void find_column(INOUT Column column[1], Location at, Octave octave, Cells cells) {
  Cell keys[4];
  Vector to_centres[4];
  REPEAT(nth, 0, 3 + METRIC % 2) {
    EACH_AXIS(axis) {
      const Neighbour each = neighbour(at, axis, nth, octave);
      keys[nth].axis[axis] = each.key;
      to_centres[nth].axis[axis] = each.to_centre;
    }
  }
  column[0].jitter = cells.jitter;
  LONG_REPEAT(i, 0, LEVEL_POINTS) {
    Uint key = 0u;
    EACH_AXIS(axis) {
      if (axis != 1) {
        key = key ^ keys[NTH(i, axis)].axis[axis];
        column[0].to_centre[i].axis[axis] = to_centres[NTH(i, axis)].axis[axis];
      }
    }
    column[0].key[i] = key;
  }
}

// No point outside the column's cells is nearer.
FUNCTION Float clearance_across(Location at, Cells cells) {
  Float clear = FAR_AWAY;
  EACH_AXIS(axis) {
    const Float near_side = clearance(at.fraction.axis[axis], cells);
    const Float far_side = (4.0f - 2.0f * cells.reach) - near_side;
    if (axis != 1) clear = min(clear, OUTLIERS > 0 ? far_side : near_side);
  }
  return clear;
}

FUNCTION Face face_of(Nearest found) {
  Face face;
  face.first = found.first;
  face.second = SEEKS == TWO_DISTANCES ? found.second : FAR_AWAY;
  face.key = SEEKS == NEAREST_KEY ? found.key : 0u;
  return face;
}

FUNCTION Level level_at(const Column column[1], uint cell, Octave octave) {
  const float jitter = column[0].jitter;
  Level level;
  level.key = spread(axis_key(cell, 1, octave.axes[1].seed));
  Nearest below = one_point(FAR_AWAY, 0u);
  Nearest above = below;
  LONG_REPEAT(i, 0, LEVEL_POINTS) {
    const Uint key = column[0].key[i] ^ level.key;
    const Float y = to_feature(key, 1, 0.5f, jitter);
    Float across = one_axis(to_feature(key, 0, column[0].to_centre[i].axis[0], jitter), METRIC);
    REPEAT(axis, 2, DIMENSIONS) {
      const Float along = to_feature(key, axis, column[0].to_centre[i].axis[axis], jitter);
      across = extended(across, along, METRIC);
    }
    level.y[i] = y;
    level.across[i] = across;
    below = with_point(below, extended(across, y, METRIC), key);
    above = with_point(above, extended(across, y - 1.0f, METRIC), key);
  }
  level.below = face_of(below);
  level.above = face_of(above);
  return level;
}
