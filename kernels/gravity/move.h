// Kicks each body's velocity, and then drifts its position.
#pragma once

GROUP_OF(256)

#include "gravity/args.h"
#include "gravity/target.h"

STRUCT(MoveArgs) {
  uint first;
  float kick, drift;
};

FUNCTION Float3 limited(Float3 vector) {
  return greater(lesser(vector, vec3(FARTHEST, FARTHEST, FARTHEST)),
                 vec3(-FARTHEST, -FARTHEST, -FARTHEST));
}

KERNEL(MoveArgs,
       WRITES(float4, positions) WRITES(float4, velocities) READS(float4, accelerations)) {
  CLAIM(item);
  const uint body = args.first + item.x;
  const Float4 position = load(positions, body);
  const Float4 moving = load(velocities, body);
  const Float3 velocity =
      limited(add_scaled(xyz(moving), xyz(load(accelerations, body)), args.kick));
  store(positions, body,
        joined(limited(add_scaled(xyz(position), velocity, args.drift)), position.w));
  store(velocities, body, joined(velocity, moving.w));
}
