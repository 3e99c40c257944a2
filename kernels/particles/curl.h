// Divergence-free noise: a velocity that neither gathers nor thins what it carries.
//
// Every point of a simplex lattice stirs its surroundings about an axis of its own. Each such eddy
// is the curl of that axis times a falloff, so their sum has no divergence, and one pass over four
// corners gives all three components.
#pragma once

#define DIMENSIONS 3

#include "noise/simplex_lattice.h"
#include "particles/flow_args.h"

// Swings between -2^30 and 2^30 as the phase turns, so the eddies change without drifting.
FUNCTION Float triangle_wave(Uint phase) { return abs(to_float(as_int(phase))) - 1073741824.0f; }

FUNCTION Float3 add_curl(Float3 velocity, Float3 position, FlowOctave octave) {
  const Float3 at =
      add_scaled(vec3(octave.shift_x, octave.shift_y, octave.shift_z), position, octave.frequency);
  const Float total = at.x + at.y + at.z;
  Location place = origin();
  place.fraction.axis[0] = fma(total, skew(), at.x);
  place.fraction.axis[1] = fma(total, skew(), at.y);
  place.fraction.axis[2] = fma(total, skew(), at.z);
  const Skewed skewed = keyed(place, octave.seed, false);

  REPEAT(corner, 0, DIMENSIONS + 1) {
    const Vertex vertex = simplex_corner(skewed, corner, unskew());
    const Uint key = combined(vertex.key);
    const Float3 spin =
        vec3(triangle_wave(draw(key, 0) + octave.phase), triangle_wave(draw(key, 1) + octave.phase),
             triangle_wave(draw(key, 2) + octave.phase));
    const Vector offset = vertex.offset;
    const Float3 arm = vec3(offset.axis[0], offset.axis[1], offset.axis[2]);
    const Float3 swirl =
        vec3(fma(spin.y, arm.z, -(spin.z * arm.y)), fma(spin.z, arm.x, -(spin.x * arm.z)),
             fma(spin.x, arm.y, -(spin.y * arm.x)));
    const Float falloff = above_zero(room_at(offset, 0.5f));
    velocity = add_scaled(velocity, swirl, falloff * falloff * octave.amplitude);
  }
  return velocity;
}
