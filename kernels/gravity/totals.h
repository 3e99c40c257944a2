// Sums the energy and the momentum of the bodies. Each item takes every `items`th one.
#pragma once

GROUP_OF(64)

#include "common/math.h"

STRUCT(TotalArgs) {
  uint bodies, items;
  float kick;  // How much of its acceleration a velocity still lacks.
};

// First come each item's momentum and mass. Then come twice its kinetic energy, and minus twice its
// potential energy.
KERNEL(TotalArgs, READS(float4, positions) READS(float4, velocities) READS(float4, accelerations)
                      WRITES(float4, sums)) {
  CLAIM(item);
  Float3 momentum = vec3(0.0f, 0.0f, 0.0f);
  Float mass = 0.0f;
  Float kinetic = 0.0f;
  Float binding = 0.0f;
  for (uint body = item.x; body < args.bodies; body += args.items) {
    const Float own = load(positions, body).w;
    const Float4 pull = load(accelerations, body);
    const Float3 velocity = add_scaled(xyz(load(velocities, body)), xyz(pull), args.kick);
    momentum = add_scaled(momentum, velocity, own);
    mass = mass + own;
    kinetic = fma(dot3(velocity, velocity), own, kinetic);
    binding = fma(pull.w, own, binding);
  }
  store(sums, item.x, joined(momentum, mass));
  store(sums, args.items + item.x, vec4(kinetic, binding, 0.0f, 0.0f));
}
