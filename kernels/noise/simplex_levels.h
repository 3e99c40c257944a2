// The levels of simplex and smooth noise, for noise/window.h.
//
// Levels are as far apart as a vertex reaches, and each is itself a simplex lattice of one fewer
// dimension. So a sample depends on one facet of the level below it and one of the level above.
// Smooth noise reaches one level farther each way, and in 3D across each facet's longest side.
#pragma once

#include "noise/simplex.h"
#include "noise/strip.h"

#define LEVELS_BELOW (KIND - SIMPLEX)
#define LEVELS (2 + 2 * LEVELS_BELOW)
#define VERTICES (DIMENSIONS + (DIMENSIONS - 2) * LEVELS_BELOW)

#define POWER (KIND == SMOOTH ? 3.0f : 4.0f)  // Of the falloff.

// Where the column meets level zero. There, the first two skewed coordinates are equal.
#define Column Skewed

// At `y` levels above its own, a vertex adds falloff(room - y² / 2) (rise + slope y). For simplex,
// rooms are doubled to save that halving, which makes the falloff 16 times too large. The room's
// derivatives are times POWER already.
STRUCT(Share) { Float room[ORDERS], rise[ORDERS], slope; };
STRUCT(Level) { Share of_vertex[VERTICES]; };
STRUCT(Window) { Level level[LEVELS]; };

FUNCTION Column column_at(Location at, Octave octave) {
  return keyed(turned_onto_lattice(at), octave);
}

// Each level is half a step on along the first skewed axis, and half a step back along the second.
FUNCTION Skewed raised(Skewed at, uint level) {
  const Float lowered = at.fraction.axis[1] - ((level & 1u) != 0u ? 0.5f : 0.0f);
  const Bool borrows = lowered < 0.0f;
  const Uint back = select(borrows, 1u, 0u) + (level >> 1);
  at.fraction.axis[1] = lowered + select(borrows, 1.0f, 0.0f);
  at.fraction.axis[0] = at.fraction.axis[1];
  at.key.axis[0] = at.key.axis[0] + (level - back) * at.stride.axis[0];
  at.key.axis[1] = at.key.axis[1] - back * at.stride.axis[1];
  return at;
}

// Within a level, the first two axes step together. The corner after the last is the mirror image
// of the one opposite that step.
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
    } else if (corner == DIMENSIONS) {
      const Bool behind = steps_within(at.fraction, 1, 1, 1);
      const Uint further = axis == 2 ? at.stride.axis[axis] : 0u;
      const float more = axis == 2 ? 1.0f : 0.0f;
      vertex.key.axis[axis] = select(behind, at.key.axis[axis] - further, next + further);
      vertex.offset.axis[axis] = select(behind, at.fraction.axis[axis] + more, back - more);
    } else if (corner > 0) {
      const Bool stepped = steps_within(at.fraction, axis == 0 ? 1 : axis, 1, corner);
      vertex.key.axis[axis] = select(stepped, next, at.key.axis[axis]);
      vertex.offset.axis[axis] = select(stepped, back, at.fraction.axis[axis]);
    }
  }
  const Float total = sum_of(vertex.offset);
  EACH_AXIS(axis) vertex.offset.axis[axis] = fma(total, -unskew(), vertex.offset.axis[axis]);
  return vertex;
}

FUNCTION Level level_at(const Column column[1], uint cell, Octave octave) {
  const Skewed at = raised(column[0], cell);
  const float scale = simplex_scale() * (KIND == SMOOTH ? 1.0f : 0.0625f);
  const float doubling = KIND == SMOOTH ? 1.0f : 2.0f;
  Level facet;
  REPEAT(i, 0, VERTICES) {
    const Vertex vertex = facet_corner(at, i);
    const Vector gradient = vertex_gradient(vertex.key, octave);
    Share share;
    share.room[0] = room_at(vertex.offset, reach_squared()) * doubling;
    share.rise[0] = dot_product(gradient, vertex.offset) * scale;
    share.slope = (gradient.axis[0] - gradient.axis[1]) * (scale * 0.5f);
    REPEAT(order, 1, ORDERS) {
      share.room[order] =
          turned_back(vertex.offset).axis[ACROSS(order)] * (doubling * -2.0f * POWER);
      share.rise[order] = turned_back(gradient).axis[ACROSS(order)] * scale;
    }
    facet.of_vertex[i] = share;
  }
  return facet;
}

FUNCTION Sample noise_between(Window window, Float y, Float faded) {
  Sample noise = flat_sample(0.0f);
  REPEAT(side, 0, LEVELS) {
    const int level = side - LEVELS_BELOW;
    const Float above = level == 0 ? y : y - (level < 0 ? -1.0f : level == 1 ? 1.0f : 2.0f);
    const Float narrowing = KIND == SMOOTH ? above * -0.5f : -above;
    REPEAT(i, 0, VERTICES) {
      const Share share = window.level[side].of_vertex[i];
      const Float room = above_zero(fma(narrowing, above, share.room[0]));
      const Float rise = fma(share.slope, above, share.rise[0]);
      const Float weight = falloff(room);
      noise.value = fma(weight, rise, noise.value);

      const Float by_room = room * room * (KIND == SMOOTH ? rise : room * rise);
      noise.gradient.axis[1] = fma(by_room, narrowing * (2.0f * POWER),
                                   fma(weight, share.slope, noise.gradient.axis[1]));
      REPEAT(order, 1, ORDERS) {
        const Float own = fma(weight, share.rise[order], noise.gradient.axis[ACROSS(order)]);
        noise.gradient.axis[ACROSS(order)] = fma(by_room, share.room[order], own);
      }
    }
  }
  return noise;
}
