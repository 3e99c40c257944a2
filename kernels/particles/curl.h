// Divergence-free noise: a velocity that neither gathers nor thins what it carries.
//
// Every point of a simplex lattice stirs its surroundings about an axis of its own. Each such eddy
// is the curl of that axis times a falloff, so their sum has no divergence, and one pass over four
// corners gives all three components.
#pragma once

#define DIMENSIONS 3

#include "noise/simplex_lattice.h"
#include "particles/curl_args.h"

// Skewing is linear, so all the octaves share it.
FUNCTION Float3 skewed_position(Float3 position) {
  const Float along = (position.x + position.y + position.z) * skew();
  return position + vec3(along, along, along);
}

// A corner of the simplex that a place lies in. A step along an axis adds its prime to the key.
STRUCT(Eddy) {
  Uint key;
  Uint set;    // The sum of its coordinates, for particles/fast_curl.h.
  Vector arm;  // From the corner to the place.
};

// Of the skewed cube whose middle is the nearest whole point.
FUNCTION Eddy first_eddy(Float3 skewed, CurlOctave octave) {
  Eddy eddy;
  eddy.key = octave.seed;
  eddy.set = 0u;
  eddy.arm = zero_vector();
  EACH_AXIS(axis) {
    const Float along = axis == 0 ? skewed.x + octave.shift : axis == 1 ? skewed.y : skewed.z;
    const Float rounded = fma(along, octave.frequency, ROUNDER);
    eddy.key = eddy.key + as_uint(rounded) * axis_prime(axis);
    eddy.set = eddy.set + as_uint(rounded);
    eddy.arm.axis[axis] = fma(along, octave.frequency, ROUNDER - rounded);
  }
  // Unskewed, the middle is a quarter of a unit from the first corner along each axis.
  const Float unskewing = fma(sum_of(eddy.arm), -unskew(), 0.25f);
  EACH_AXIS(axis) eddy.arm.axis[axis] = eddy.arm.axis[axis] + unskewing;
  return eddy;
}

// The corner that lies one step from the first, or two.
FUNCTION Eddy middle_eddy(Eddy first, int steps) {
  const Bool x = steps_within(first.arm, 0, 0, steps);
  const Bool y = steps_within(first.arm, 1, 0, steps);
  const Bool z = steps_within(first.arm, 2, 0, steps);
  const uint along_x = axis_prime(0);
  const uint along_y = axis_prime(1);
  const uint along_z = axis_prime(2);
  const float back = steps == 1 ? unskew() : 2.0f * unskew();
  Eddy eddy = first;
  eddy.key = first.key + (steps == 1 ? select(x, along_x, select(y, along_y, along_z))
                                     : select(x, select(y, along_x + along_y, along_x + along_z),
                                              along_y + along_z));
  EACH_AXIS(axis) {
    eddy.arm.axis[axis] = first.arm.axis[axis] + select(axis == 0   ? x
                                                        : axis == 1 ? y
                                                                    : z,
                                                        back - 1.0f, back);
  }
  return eddy;
}

FUNCTION Eddy last_eddy(Eddy first) {
  Eddy eddy = first;
  eddy.key = first.key + (axis_prime(0) + axis_prime(1) + axis_prime(2));
  EACH_AXIS(axis) eddy.arm.axis[axis] = first.arm.axis[axis] - 0.5f;
  return eddy;
}

// Swings between -2^30 and 2^30 times `weight` as the phase turns, so eddies change without
// drifting. `turn` is a random number plus the phase, and `factor` makes another number of it.
FUNCTION Float triangle_wave(Uint turn, uint factor, uint phase, Float weight) {
  const Uint own_turn = turn * factor + phase * (1u - factor);
  return fma(abs(to_float(as_int(own_turn))), weight, weight * -1073741824.0f);
}

// The angular velocity that an eddy gives the place.
FUNCTION Float3 eddy_spin(Eddy eddy, uint phase) {
  // Keys are linear in the lattice. A polynomial of degree four leaves any four unrelated.
  const Uint square = eddy.key * eddy.key + eddy.key;
  const Uint turn = square * square + phase;
  const Float room = above_zero(room_at(eddy.arm, 0.5f));
  return vec3(triangle_wave(turn, 1u, phase, room * room),
              triangle_wave(turn, 0xD35A2D97u, phase, room * room),
              triangle_wave(turn, 0x7FEB352Du, phase, room * room));
}

FUNCTION Float3 add_eddy(Float3 sum, Eddy eddy, uint phase) {
  const Float3 spin = eddy_spin(eddy, phase);
  const Vector arm = eddy.arm;
  return vec3(fma(spin.y, arm.axis[2], fma(-spin.z, arm.axis[1], sum.x)),
              fma(spin.z, arm.axis[0], fma(-spin.x, arm.axis[2], sum.y)),
              fma(spin.x, arm.axis[1], fma(-spin.y, arm.axis[0], sum.z)));
}

FUNCTION Float3 add_curl(Float3 velocity, Float3 skewed, CurlOctave octave, uint phase) {
  const Eddy first = first_eddy(skewed, octave);
  Float3 sum = add_eddy(vec3(0.0f, 0.0f, 0.0f), first, phase);
  sum = add_eddy(sum, middle_eddy(first, 1), phase);
  sum = add_eddy(sum, middle_eddy(first, 2), phase);
  sum = add_eddy(sum, last_eddy(first), phase);
  return add_scaled(velocity, sum, octave.amplitude);
}
