// Divergence-free noise: a velocity that neither gathers nor thins what it carries.
//
// Every point of a simplex lattice stirs its surroundings about an axis of its own. Each such eddy
// is the curl of that axis times a falloff, so their sum has no divergence, and one pass over four
// corners gives all three components.
#pragma once

#define DIMENSIONS 3

#include "noise/simplex_lattice.h"
#include "particles/curl_args.h"

FUNCTION Float3 vector_of(Triple triple) { return vec3(triple.x, triple.y, triple.z); }

// Skewing is linear, so all the octaves share it.
FUNCTION Float3 skewed_position(Float3 position) {
  const Float along = (position.x + position.y + position.z) * skew();
  return position + vec3(along, along, along);
}

// Swings from 0 to 2^31 and back as the phase turns, so the eddies change without drifting.
FUNCTION Float triangle_wave(Uint phase) { return abs(to_float(as_int(phase))); }

FUNCTION Float3 add_curl(Float3 velocity, Float3 skewed, CurlOctave octave, uint phase) {
  Location place = origin();
  place.fraction.axis[0] = fma(skewed.x, octave.frequency, octave.shift_x);
  place.fraction.axis[1] = fma(skewed.y, octave.frequency, octave.shift_y);
  place.fraction.axis[2] = fma(skewed.z, octave.frequency, octave.shift_z);
  const Skewed cube = keyed(place, octave.seed, false);

  REPEAT(corner, 0, DIMENSIONS + 1) {
    const Vertex vertex = simplex_corner(cube, corner, unskew());
    const Uint key = combined(vertex.key);
    const Vector arm = vertex.offset;
    const Float room = above_zero(room_at(arm, 0.5f));
    const Float weight = room * room * octave.amplitude;
    const Float centring = room * room * octave.offset_amplitude;
    const Float x = fma(triangle_wave(draw(key, 0) + phase), weight, centring);
    const Float y = fma(triangle_wave(draw(key, 1) + phase), weight, centring);
    const Float z = fma(triangle_wave(draw(key, 2) + phase), weight, centring);
    velocity = vec3(fma(y, arm.axis[2], fma(-z, arm.axis[1], velocity.x)),
                    fma(z, arm.axis[0], fma(-x, arm.axis[2], velocity.y)),
                    fma(x, arm.axis[1], fma(-y, arm.axis[0], velocity.z)));
  }
  return velocity;
}
