// The simplex lattice: a cubic one, squashed along its main diagonal.
//
// In skewed coordinates a simplex's corners run across a cube, stepping along the axes in order of
// falling fraction.
#pragma once

#include "noise/lattice.h"

// Adding `skew` times the sum of the coordinates to each makes the lattice cubic; taking away
// `unskew` times the new sum undoes it.
FUNCTION float skew() {
  return DIMENSIONS == 1   ? 0.414213562f
         : DIMENSIONS == 2 ? 0.366025404f
         : DIMENSIONS == 3 ? 0.333333333f
                           : 0.309016994f;
}
FUNCTION float unskew() {
  return DIMENSIONS == 1   ? 0.292893219f
         : DIMENSIONS == 2 ? 0.211324865f
         : DIMENSIONS == 3 ? 0.166666667f
                           : 0.138196601f;
}

// A place in a skewed cube. `key` stands for the cube's first corner, and a step along an axis
// adds that axis's `stride` to it.
STRUCT(Skewed) {
  Cell key, stride;
  Vector fraction;
};

STRUCT(Vertex) {
  Cell key;
  Vector offset;  // From the vertex to the sample, unskewed.
};

FUNCTION Float sum_of(Vector vector) {
  Float sum = vector.axis[0];
  REPEAT(axis, 1, DIMENSIONS) sum = sum + vector.axis[axis];
  return sum;
}

// Whether `axis` steps before the `nth` of the other axes from `first` on. Ties go to the lower.
FUNCTION Bool comes_before(Vector fraction, int axis, int first, int nth) {
  const int other = KNOWN(first + nth < axis ? first + nth : (first + nth + 1) & 3);
  if (axis < other) return at_least(fraction.axis[axis], fraction.axis[other]);
  return !(fraction.axis[other] >= fraction.axis[axis]);
}

// Whether `axis` is among the first `steps` of the axes from `first` on: not none, and not all.
FUNCTION Bool steps_within(Vector fraction, int axis, int first, int steps) {
  const Bool a = comes_before(fraction, axis, first, 0);
  if (DIMENSIONS - first == 2) return a;
  const Bool b = comes_before(fraction, axis, first, 1);
  if (DIMENSIONS - first == 3) return steps == 1 ? a && b : a || b;
  const Bool c = comes_before(fraction, axis, first, 2);
  return steps == 1 ? a && b && c : steps == 2 ? (a && b) || (c && (a || b)) : a || b || c;
}

// Corners are numbered by their steps, from 0 to DIMENSIONS.
FUNCTION Vertex simplex_corner(Skewed at, int corner, float squash) {
  const Float total = sum_of(at.fraction);
  const float back = corner == 1   ? squash
                     : corner == 2 ? 2.0f * squash
                     : corner == 3 ? 3.0f * squash
                                   : 4.0f * squash;
  Vertex vertex;
  vertex.key = at.key;
  vertex.offset = zero_vector();
  EACH_AXIS(axis) {
    const Float offset = fma(total, -squash, at.fraction.axis[axis]);
    const Uint next = at.key.axis[axis] + at.stride.axis[axis];
    if (corner == 0) {
      vertex.offset.axis[axis] = offset;
    } else if (corner == DIMENSIONS) {
      vertex.offset.axis[axis] = offset + (back - 1.0f);
      vertex.key.axis[axis] = next;
    } else {
      const Bool stepped = steps_within(at.fraction, axis, 0, corner);
      vertex.offset.axis[axis] = offset + select(stepped, back - 1.0f, back);
      vertex.key.axis[axis] = select(stepped, next, at.key.axis[axis]);
    }
  }
  return vertex;
}

// What is left of `radius_squared` at this offset. It may be negative.
FUNCTION Float room_at(Vector offset, float radius_squared) {
  Float room = radius_squared;
  EACH_AXIS(axis) room = fma(-offset.axis[axis], offset.axis[axis], room);
  return room;
}
