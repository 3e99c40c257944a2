// The simplex lattice, and gradient noise on it.
#pragma once

#include "noise/lattice.h"

#define SIMPLEX_CORNERS (DIMENSIONS + 1)

// Adding `simplex_skew` times the sum of the coordinates to each makes the lattice a cubic one.
CONSTANT float simplex_skew = 0.333333333f;
CONSTANT float simplex_unskew = 0.166666667f;

// Brings the largest possible value, with doubled gradients, to just under 1.
CONSTANT float simplex_scale = 38.44f;

STRUCT(Simplex) {
  Vector offset[SIMPLEX_CORNERS];
  Uint hash[SIMPLEX_CORNERS];
};

// The corners run across the skewed cube, stepping along the axes in order of falling fraction.
FUNCTION Simplex simplex_around(Location skewed, uint seed) {
  const Bool x_before_y = skewed.axis[0].fraction >= skewed.axis[1].fraction;
  const Bool y_before_z = skewed.axis[1].fraction >= skewed.axis[2].fraction;
  const Bool x_before_z = skewed.axis[0].fraction >= skewed.axis[2].fraction;
  const Float total = skewed.axis[0].fraction + skewed.axis[1].fraction + skewed.axis[2].fraction;

  Simplex simplex;
  UNROLL
  for (int corner = 0; corner < SIMPLEX_CORNERS; ++corner) simplex.hash[corner] = 0u;
  UNROLL
  for (int axis = 0; axis < DIMENSIONS; ++axis) {
    const Bool beats_one = axis == 0 ? x_before_y : axis == 1 ? !x_before_y : !x_before_z;
    const Bool beats_other = axis == 0 ? x_before_z : axis == 1 ? y_before_z : !y_before_z;
    const Bool first = beats_one && beats_other;
    const Bool not_last = beats_one || beats_other;

    const Float offset = fma(total, -simplex_unskew, skewed.axis[axis].fraction);
    simplex.offset[0].axis[axis] = offset;
    simplex.offset[1].axis[axis] = offset + choose(first, -0.833333333f, 0.166666667f);
    simplex.offset[2].axis[axis] = offset + choose(not_last, -0.666666667f, 0.333333333f);
    simplex.offset[3].axis[axis] = offset - 0.5f;

    const Uint here = axis_key(skewed.axis[axis].cell, axis, seed);
    const Uint next = axis_key(skewed.axis[axis].cell + 1u, axis, seed);
    simplex.hash[0] = simplex.hash[0] ^ here;
    simplex.hash[1] = simplex.hash[1] ^ choose(first, next, here);
    simplex.hash[2] = simplex.hash[2] ^ choose(not_last, next, here);
    simplex.hash[3] = simplex.hash[3] ^ next;
  }
  UNROLL
  for (int corner = 0; corner < SIMPLEX_CORNERS; ++corner) {
    simplex.hash[corner] = corner_hash(simplex.hash[corner]);
  }
  return simplex;
}

// Falls to zero at the opposite face. A squared radius over 0.5 would leave a step there.
FUNCTION Float simplex_falloff(Vector offset) {
  Float falloff = 0.5f;
  UNROLL
  for (int axis = 0; axis < DIMENSIONS; ++axis) {
    falloff = fma(-offset.axis[axis], offset.axis[axis], falloff);
  }
  return max(falloff, 0.0f);
}

// Still to be multiplied by `simplex_scale`.
FUNCTION Float simplex_noise(Location skewed, uint seed) {
  const Simplex simplex = simplex_around(skewed, seed);
  Float sum = 0.0f;
  UNROLL
  for (int corner = 0; corner < SIMPLEX_CORNERS; ++corner) {
    const Vector offset = simplex.offset[corner];
    const Vector gradient = gradient_at(simplex.hash[corner]);
    Float rise = gradient.axis[0] * offset.axis[0];
    UNROLL
    for (int axis = 1; axis < DIMENSIONS; ++axis) {
      rise = fma(gradient.axis[axis], offset.axis[axis], rise);
    }
    const Float falloff = simplex_falloff(offset);
    const Float squared = falloff * falloff;
    sum = fma(squared * squared, rise, sum);
  }
  return sum;
}
