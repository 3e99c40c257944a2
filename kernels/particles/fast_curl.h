// Carries a point through curl noise without gathering or thinning, however fast the noise runs.
//
// One eddy alone only turns each shell around it, which keeps volumes. The lattice splits into
// four sets of points, one at each corner of every simplex, and eddies of a set never overlap. So a
// point is turned by its eddy of each set in turn.
#pragma once

#include "particles/circling.h"
#include "particles/curl.h"

FUNCTION Eddy eddy_in_set(Eddy first, uint set) {
  const Int steps = as_int((set - first.set) & 3u);
  Eddy eddy = first;
  EACH_AXIS(axis) {
    const Bool stepped = steps > 2 || (steps > 1 && steps_within(first.arm, axis, 0, 2)) ||
                         (steps > 0 && steps_within(first.arm, axis, 0, 1));
    eddy.key = eddy.key + select(stepped, axis_prime(axis), 0u);
    eddy.arm.axis[axis] =
        fma(to_float(steps), unskew(), first.arm.axis[axis]) - select(stepped, 1.0f, 0.0f);
  }
  return eddy;
}

// `velocity` is the mean, over `seconds`, of a point that started at `start`.
FUNCTION Float3 add_fast_curl(Float3 velocity, Float3 start, Float seconds, CurlOctave octave,
                              uint phase) {
  const Float cell_size = reciprocal(octave.frequency);
  NO_UNROLL
  for (uint set = 0u; set < 4u; ++set) {
    const Float3 skewed = skewed_position(add_scaled(start, velocity, seconds));
    const Eddy eddy = eddy_in_set(first_eddy(skewed, octave), set);
    const Float3 spin = eddy_spin(eddy, phase) * (octave.amplitude * octave.frequency);
    const Float3 arm = vec3(eddy.arm.axis[0], eddy.arm.axis[1], eddy.arm.axis[2]);
    const Circling circling = circling_for(seconds, dot3(spin, spin));
    const Float3 tangent = cross3(spin, arm) * cell_size;
    velocity = add_scaled(velocity, tangent, circling.along);
    velocity = add_scaled(velocity, cross3(spin, tangent), circling.inward);
  }
  return velocity;
}
