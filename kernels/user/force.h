// Calls a user's `force` for each particle, ahead of the step in particles/flow.h.
#pragma once

GROUP_OF(128)

#include "user/call.h"

KERNEL(ForceArgs, WRITES(uint, stops) READS(float4, particles) MAY_READ(float4, velocities)
                      WRITES(float4, forces)) {
  CLAIM(item);
  const uint first = args.given.first + item.x;
  const Float4 state = load(particles, first);
  Float4 moving = vec4(0.0f, 0.0f, 0.0f, 0.0f);
  if (args.inertial != 0u) moving = load(velocities, first);
  BEGIN_CALL(call);
  REPEAT(i, 0, 3) {
    call.inputs[i] = as_uint(COMPONENT(state, i));
    call.inputs[4 + i] = as_uint(COMPONENT(moving, i));
  }
  call.inputs[3] = as_uint(Float(args.seconds));
  RUN_USER_CODE(call);
  // One that is about to be born again will be somewhere else.
  const Bool lives_on = state.w + args.ageing < 1.0f;
  Float force[3];
  REPEAT(i, 0, 3) force[i] = select(lives_on, tamed(call.outputs[i], 1e6f), 0.0f);
  store(forces, first, vec4(force[0], force[1], force[2], 0.0f));
}
