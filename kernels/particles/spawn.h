// Gives new particles their first state: a position, and an age from 0 to 1.
#pragma once

#include "particles/emitter.h"

KERNEL(SpawnArgs, WRITES(0, float4, particles)) {
  CLAIM(item);
  const Uint hash = particle_hash(each_lane(args.first_particle + item.x), args.emitter);
  const Float3 position = birthplace(hash, args.emitter);
  store(particles, args.first_slot + item.x,
        vec4(position.x, position.y, position.z, random(hash, 3u)));
}
