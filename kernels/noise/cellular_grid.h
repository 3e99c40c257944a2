// Cellular noise on a grid, for the Euclidean distance to the nearest point.
//
// That distance stops at one cell, so the neighbouring cells hold every point that can matter. A
// point's distance across the column is the same on every row.
#pragma once

GROUP_OF(64)
SPECIALISE(DIMENSIONS, 2, 4)
SWITCH(FOLDED)

#define KIND CELLULAR
#define GRADIENT false

#include "noise/cellular.h"

#define LEVELS 3
#define LEVELS_BELOW 1
#define UNROLL 1
#define LEVEL_POINTS (3 + DIMENSIONS / 3 * 6 + DIMENSIONS / 4 * 18)  // 3, 9 or 27

// The neighbours along each axis but y.
STRUCT(Column) {
  Cell key[3];
  Vector to_centre[3];
};

// Each point's height in its level, and the square of its distance from the column.
STRUCT(Level) { Float y[LEVEL_POINTS], across[LEVEL_POINTS]; };
STRUCT(Window) { Level level[LEVELS]; };

FUNCTION Column column_at(Location at, Octave octave, Cells cells) {
  Column column;
  REPEAT(side, 0, 3) {
    column.key[side] = at.cell;
    column.to_centre[side] = at.fraction;
    EACH_AXIS(axis) {
      column.key[side].axis[axis] = neighbour_key(at, axis, side - 1, octave);
      column.to_centre[side].axis[axis] = to_neighbour(at, axis, side - 1);
    }
  }
  return column;
}

FUNCTION Level level_at(Column column, uint cell, Octave octave, Cells cells) {
  const Uint level_key = axis_key(cell, 1, octave.axes[1].seed);
  Level points;
  REPEAT(i, 0, LEVEL_POINTS) {
    Uint key = level_key;
    Vector to_centre = zero_vector();
    EACH_AXIS(axis) {
      const int side = axis == 0 ? i % 3 : axis == 2 ? i / 3 % 3 : i / 9;
      if (axis != 1) key = key ^ column.key[side].axis[axis];
      to_centre.axis[axis] = column.to_centre[side].axis[axis];
    }
    points.y[i] = to_feature(key, 1, 0.5f, cells);
    EACH_AXIS(axis) {
      const Float offset = to_feature(key, axis, to_centre.axis[axis], cells);
      if (axis != 1)
        points.across[i] = axis == 0 ? offset * offset : fma(offset, offset, points.across[i]);
    }
  }
  return points;
}

FUNCTION Float noise_between(Window window, Float y, Float faded, Cells cells) {
  Float nearest[LEVELS];  // Apart, so that a CPU can work on all three at once.
  REPEAT(level, 0, LEVELS) {
    const Float height = level == 0 ? y + 1.0f : level == 1 ? y : y - 1.0f;
    REPEAT(i, 0, LEVEL_POINTS) {
      const Float rise = window.level[level].y[i] - height;
      const Float squared = fma(rise, rise, window.level[level].across[i]);
      nearest[level] = i == 0 ? squared : min(nearest[level], squared);
    }
  }
  return as_noise(square_root(min(min(nearest[0], nearest[1]), nearest[2])), cells);
}

#include "noise/walk.h"
