// Gives new particles their first state: a position, an age from 0 to 1, and perhaps a velocity.
#pragma once

GROUP_OF(256)

#include "particles/emitter.h"

KERNEL(SpawnArgs,
       WRITES(float4, particles) MAY_WRITE(float4, velocities) MAY_READ(float4, points)) {
  CLAIM(item);
  const uint slot = args.first_slot + item.x;
  const Uint hash = particle_hash(slot, args.emitter);
  store(particles, slot,
        joined(birthplace(item, PASS(points), slot, hash, args.emitter), random(hash, 3u)));
  if (args.emitter.inertial != 0u) {
    store(velocities, slot, joined(birth_velocity(hash, args.emitter), 0.0f));
  }
}
