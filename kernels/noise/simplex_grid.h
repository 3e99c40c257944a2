// Simplex noise on a grid.
//
// Levels are as far apart as a vertex reaches, and each is itself a simplex lattice of one fewer
// dimension. So a sample depends on one facet of the level below it and one of the level above.
#pragma once

#define DIMENSIONS (VARIANT % 3 + 2)
#define KIND SIMPLEX

#include "noise/simplex.h"

#define LEVELS 2
#define LEVELS_BELOW 0
#define UNROLL 1

// Where the column meets level zero. There, the first two skewed coordinates are equal.
#define Column Skewed

// At `y` levels above its own, a vertex adds (room - y²)⁴ (rise + slope y).
STRUCT(Level) { Float room[DIMENSIONS], rise[DIMENSIONS], slope[DIMENSIONS]; };
STRUCT(Window) { Level level[LEVELS]; };

FUNCTION Column column_at(Location at, Octave octave, Cells cells) {
  return keyed(turned_onto_lattice(at), octave.seed, octave.periodic != 0u);
}

// Each level is half a step on along the first skewed axis, and half a step back along the second.
FUNCTION Skewed raised(Skewed at, uint level) {
  const Float lowered = at.fraction.axis[1] - ((level & 1u) != 0u ? 0.5f : 0.0f);
  const Bool borrows = lowered < 0.0f;
  const Uint back = choose(borrows, 1u, 0u) + (level >> 1);
  at.fraction.axis[1] = lowered + choose(borrows, 1.0f, 0.0f);
  at.fraction.axis[0] = at.fraction.axis[1];
  at.key.axis[0] = at.key.axis[0] + (level - back) * at.stride.axis[0];
  at.key.axis[1] = at.key.axis[1] - back * at.stride.axis[1];
  return at;
}

// Within a level, the first two axes step together.
FUNCTION Vertex facet_corner(Skewed at, int corner) {
  Vertex vertex;
  vertex.key = at.key;
  vertex.offset = at.fraction;
  EACH_AXIS(axis) {
    const Uint next = at.key.axis[axis] + at.stride.axis[axis];
    const Float back = at.fraction.axis[axis] - 1.0f;
    if (corner == DIMENSIONS - 1) {
      vertex.key.axis[axis] = next;
      vertex.offset.axis[axis] = back;
    } else if (corner > 0) {
      const Bool stepped = steps_within(at.fraction, axis == 0 ? 1 : axis, 1, corner);
      vertex.key.axis[axis] = choose(stepped, next, at.key.axis[axis]);
      vertex.offset.axis[axis] = choose(stepped, back, at.fraction.axis[axis]);
    }
  }
  const Float total = sum_of(vertex.offset);
  EACH_AXIS(axis) vertex.offset.axis[axis] = fma(total, -unskew(), vertex.offset.axis[axis]);
  return vertex;
}

FUNCTION Level level_at(Column column, uint cell, Octave octave, Cells cells) {
  const Skewed at = raised(column, cell);
  // Measuring in levels doubles each room, and so makes its fourth power 16 times too large.
  const float scale = simplex_scale() * 0.0625f;
  Level facet;
  EACH_AXIS(i) {
    const Vertex vertex = facet_corner(at, i);
    const Vector gradient = vertex_gradient(vertex.key, octave);
    facet.room[i] = room_at(vertex.offset, 0.5f) * 2.0f;
    facet.rise[i] = dot_product(gradient, vertex.offset) * scale;
    facet.slope[i] = (gradient.axis[0] - gradient.axis[1]) * (scale * 0.5f);
  }
  return facet;
}

FUNCTION Float noise_between(Window window, Float y, Float faded, Cells cells) {
  Float sum = 0.0f;
  REPEAT(side, 0, LEVELS) {
    const Float above = side == 0 ? y : y - 1.0f;
    EACH_AXIS(i) {
      const Float room = above_zero(fma(-above, above, window.level[side].room[i]));
      const Float square = room * room;
      sum = fma(square * square,
                fma(window.level[side].slope[i], above, window.level[side].rise[i]), sum);
    }
  }
  return sum;
}

#include "noise/walk.h"
