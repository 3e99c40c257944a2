// Kicks each body's velocity, and then drifts its position.
#pragma once

GROUP_OF(256)

#include "common/math.h"
#include "gravity/args.h"

STRUCT(MoveArgs) {
  uint first;
  float kick, drift;
};

KERNEL(MoveArgs,
       WRITES(float4, positions) WRITES(float4, velocities) READS(float4, accelerations)) {
  CLAIM(item);
  const uint body = args.first + item.x;
  const Float4 position = load(positions, body);
  const Float4 moving = load(velocities, body);
  const Float3 velocity =
      limited3(add_scaled(xyz(moving), xyz(load(accelerations, body)), args.kick), FARTHEST);
  store(positions, body,
        joined(limited3(add_scaled(xyz(position), velocity, args.drift), FARTHEST), position.w));
  store(velocities, body, joined(velocity, moving.w));
}
