// Gathers some of the grains into a ball, at rest in mid air.
#pragma once

GROUP_OF(256)

#include "common/math.h"
#include "grains/args.h"

KERNEL(DropArgs, WRITES(float4, positions) WRITES(float4, velocities)) {
  CLAIM(item);
  const Float4 position = load(positions, item.x);
  const Float4 velocity = load(velocities, item.x);

  // A run of grains is numbered through a cube, and those outside the ball stay where they are.
  const Uint index = as_uint(to_int(velocity.w)) - args.first_grain;
  const uint mask = (1u << args.side_bits) - 1u;
  const Uint line = index >> args.side_bits;
  const Uint layer = line >> args.side_bits;
  const Float middle = to_float(as_int(mask)) * 0.5f;
  const Float3 offset =
      vec3(to_float(as_int(index & mask)) - middle, to_float(as_int(layer)) - middle,
           to_float(as_int(line & mask)) - middle);
  const Float radius = args.radius;
  const Bool chosen = dot3(offset, offset) < radius * radius;

  const Float3 to = add_scaled(vector_of(args.centre), offset, args.centre.w);
  store(positions, item.x, joined(select3(chosen, to, xyz(position)), position.w));
  store(velocities, item.x,
        joined(select3(chosen, vec3(0.0f, 0.0f, 0.0f), xyz(velocity)), velocity.w));
}
