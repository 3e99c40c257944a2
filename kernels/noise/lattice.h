// Positions on an integer lattice.
//
// A kernel defines DIMENSIONS before it includes any noise. Arrays always have room for four
// axes; the compiler drops what goes unused, and that includes a gradient that nothing reads.
#pragma once

#include "common/hash.h"
#include "common/math.h"
#include "noise/args.h"
#include "noise/tuning.h"

#define EACH_AXIS(axis) REPEAT(axis, 0, DIMENSIONS)

STRUCT(Vector) { Float axis[MAX_DIMENSIONS]; };
STRUCT(Cell) { Uint axis[MAX_DIMENSIONS]; };

// Split so that the fraction is as fine far from the origin as near it.
STRUCT(Location) {
  Cell cell;
  Vector fraction;
};

STRUCT(Sample) {
  Float value;
  Vector gradient;
};

FUNCTION Vector zero_vector() {
  Vector zero;
  REPEAT(axis, 0, MAX_DIMENSIONS) zero.axis[axis] = 0.0f;
  return zero;
}

FUNCTION Float4 as_four(Vector vector) {
  return vec4(vector.axis[0], vector.axis[1], vector.axis[2], vector.axis[3]);
}

FUNCTION Vector as_vector(Float4 four) {
  Vector vector;
  vector.axis[0] = four.x;
  vector.axis[1] = four.y;
  vector.axis[2] = four.z;
  vector.axis[3] = four.w;
  return vector;
}

FUNCTION Location origin() {
  Location at;
  REPEAT(axis, 0, MAX_DIMENSIONS) at.cell.axis[axis] = 0u;
  at.fraction = zero_vector();
  return at;
}

FUNCTION Sample flat_sample(Float value) {
  Sample result;
  result.value = value;
  result.gradient = zero_vector();
  return result;
}

FUNCTION Sample scaled(Sample noise, Float factor) {
  noise.value = noise.value * factor;
  EACH_AXIS(axis) noise.gradient.axis[axis] = noise.gradient.axis[axis] * factor;
  return noise;
}

FUNCTION Float dot_product(Vector a, Vector b) {
  Float sum = a.axis[0] * b.axis[0];
  REPEAT(axis, 1, DIMENSIONS) sum = fma(a.axis[axis], b.axis[axis], sum);
  return sum;
}

// Moves the whole part of each fraction into its cell.
FUNCTION Location carried(Location at) {
  EACH_AXIS(axis) {
    const Float whole = floor(at.fraction.axis[axis]);
    at.cell.axis[axis] = at.cell.axis[axis] + as_uint(to_int(whole));
    at.fraction.axis[axis] = at.fraction.axis[axis] - whole;
  }
  return at;
}

FUNCTION Uint wrapped(Uint cell, Axis axis) {
  return modulo(cell, axis.period, axis.inverse_period);
}

FUNCTION Uint combined(Cell key) {
  Uint all = key.axis[0];
  REPEAT(axis, 1, DIMENSIONS) all = all ^ key.axis[axis];
  return all;
}

// The one random number that a lattice point needs, in the high bits. A single axis's keys are
// evenly spaced, and their squares would show it.
FUNCTION Uint point_hash(Uint key) { return DIMENSIONS == 1 ? draw(spread(key), 0) : key * key; }

// In four dimensions a noise's extremes need so many gradients to agree that they never show.
// This smooth curve keeps -1 and 1 where they are and brings the values that do occur near them.
FUNCTION Sample stretched(Sample noise) {
  const Float square = noise.value * noise.value;
  const Float value = noise.value * fma(fma(square, 0.375f, -1.25f), square, 1.875f);
  noise = scaled(noise, (1.0f - square) * (1.0f - square) * 1.875f);
  noise.value = value;
  return noise;
}

// Ridged, billow and ping-pong noise are all this triangle wave of the plain noise.
FUNCTION Sample folded(Sample noise, float fold) {
  const Float turns = noise.value * fold;
  const Float from_ridge = turns - nearest_whole(turns);
  noise = scaled(noise, select(from_ridge < 0.0f, 4.0f, -4.0f) * fold);
  noise.value = fma(abs(from_ridge), -4.0f, 1.0f);
  return noise;
}
