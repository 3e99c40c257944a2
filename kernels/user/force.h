// Calls a user's `force` for each particle, ahead of the step in particles/flow.h.
#pragma once

GROUP_OF(256)

#include "user/args.h"

DEFINED_BY_USER Vec3 user_force(Knobs knobs, Vec3 position, Vec3 velocity, float t);

KERNEL(ForceArgs, READS(float4, particles) MAY_READ(float4, velocities) WRITES(float4, forces)) {
  CLAIM(item);
  const Float4 state = load(particles, item.x);
  Float4 moving = vec4(0.0f, 0.0f, 0.0f, 0.0f);
  if (args.inertial != 0u) moving = load(velocities, item.x);
  Vec3 force = user_force(args.knobs, MAKE(Vec3)(state.x, state.y, state.z),
                          MAKE(Vec3)(moving.x, moving.y, moving.z), args.seconds);
  // One that is about to be born again will be somewhere else.
  if (state.w + args.ageing >= 1.0f) force = MAKE(Vec3)(0.0f);
  store(forces, item.x, vec4(tamed(force.x), tamed(force.y), tamed(force.z), 0.0f));
}
