// What pushes particles besides the noise, and the sphere that they go around.
#pragma once

#include "particles/circling.h"

// Each force is its mean over a step. In the step a unit of force moves a particle by `reach`.

// Circles the y axis. Like the noise, it has no divergence.
FUNCTION Float3 add_vortex(Float3 force, Float3 start, Float reach, float strength,
                           float core_squared) {
  const Float3 at = add_scaled(start, force, reach);
  const Float spin = reciprocal(fma(at.x, at.x, fma(at.z, at.z, core_squared))) * strength;
  const Circling circling = circling_for(reach, spin * spin);
  const Float along = circling.along * spin;
  const Float inward = circling.inward * (spin * spin);
  return vec3(fma(at.z, along, fma(-at.x, inward, force.x)), force.y,
              fma(-at.x, along, fma(-at.z, inward, force.z)));
}

// An inverse square, softened within the core. `pull` sums the forces, and in w their stiffness.
FUNCTION Float4 add_pull(Float4 pull, Float3 at, Triple attractor, float core_squared) {
  const Float3 towards = vector_of(attractor) - at;
  const Float nearness = inverse_square_root(dot3(towards, towards) + core_squared);
  const Float stiffness = nearness * nearness * nearness * attractor.w;
  return joined(add_scaled(xyz(pull), towards, stiffness), pull.w + abs(stiffness));
}

// An implicit step, which cannot overshoot an attractor and fling the particle out beyond it.
FUNCTION Float3 mean_pull(Float4 pull, Float reach) {
  return xyz(pull) * reciprocal(fma(pull.w, reach, 1.0f));
}

// Implicit too, so that it holds a particle steady at any stiffness.
FUNCTION Float3 add_spring(Float3 force, Float3 towards, float stiffness, Float reach) {
  // Rounding away the last of the way keeps it from closing in through the slow denormal numbers.
  const Float3 coarse = vec3(1e-6f, 1e-6f, 1e-6f);
  return add_scaled(force, (towards + coarse) - coarse, stiffness) *
         reciprocal(fma(reach, stiffness, 1.0f));
}

// An ideal fluid passes a sphere half as fast again at its sides. This is that factor.
FUNCTION Float speed_up_near(Triple sphere, Float3 at) {
  const Float3 arm = at - vector_of(sphere);
  const Float closeness = min(inverse_square_root(max(dot3(arm, arm), 1e-12f)) * sphere.w, 1.0f);
  return fma(closeness * closeness * closeness, 0.5f, 1.0f);
}

// It also loses what heads into the surface. Judged half way through the step, a flow that circles
// the sphere loses nothing.
FUNCTION Float3 around(Triple sphere, Float speed_up, Float3 start, Float3 flow, Float reach) {
  const Float3 arm = add_scaled(start, flow, reach * 0.5f) - vector_of(sphere);
  const Float inward = dot3(flow, arm) * reciprocal(max(dot3(arm, arm), 1e-12f));
  return add_scaled(flow * speed_up, arm, inward * fma(speed_up, -3.0f, 3.0f));
}

FUNCTION Bool is_behind(Triple sphere, Float3 at, Float3 eye) {
  const Float3 sight = eye - at;
  const Float3 towards = vector_of(sphere) - at;
  const Float along = saturate01(dot3(towards, sight) * reciprocal(dot3(sight, sight)));
  const Float3 miss = add_scaled(towards, sight, -along);
  const Float radius = sphere.w;
  return dot3(miss, miss) < radius * radius * 0.999f;
}
