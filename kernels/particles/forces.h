// What pushes particles besides the noise, and the sphere that they go around.
#pragma once

#include "common/math.h"

// Circles the y axis. Like the noise, it has no divergence.
FUNCTION Float3 add_vortex(Float3 force, Float3 at, float strength, float core_squared) {
  const Float spin = reciprocal(fma(at.x, at.x, fma(at.z, at.z, core_squared))) * strength;
  return vec3(fma(at.z, spin, force.x), force.y, fma(-at.x, spin, force.z));
}

// An inverse square, softened within the core.
FUNCTION Float3 add_pull(Float3 force, Float3 at, Triple attractor, float core_squared) {
  const Float3 towards = vector_of(attractor) - at;
  const Float nearness = inverse_square_root(dot3(towards, towards) + core_squared);
  return add_scaled(force, towards, nearness * nearness * nearness * attractor.w);
}

// How an ideal fluid passes a sphere: along its surface, and half as fast again at its sides.
FUNCTION Float3 around(Triple sphere, Float3 at, Float3 flow) {
  const Float3 arm = at - vector_of(sphere);
  const Float inverse = inverse_square_root(max(dot3(arm, arm), 1e-12f));
  const Float closeness = min(inverse * sphere.w, 1.0f);
  const Float3 normal = arm * inverse;
  const Float3 change = add_scaled(flow, normal, dot3(flow, normal) * -3.0f);
  return add_scaled(flow, change, closeness * closeness * closeness * 0.5f);
}

FUNCTION Bool is_behind(Triple sphere, Float3 at, Float3 eye) {
  const Float3 sight = eye - at;
  const Float3 towards = vector_of(sphere) - at;
  const Float along = saturate01(dot3(towards, sight) * reciprocal(dot3(sight, sight)));
  const Float3 miss = add_scaled(towards, sight, -along);
  const Float radius = sphere.w;
  return dot3(miss, miss) < radius * radius * 0.999f;
}
