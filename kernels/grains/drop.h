// Gathers some of the grains into a ball, at rest in mid air.
#pragma once

#include "common/math.h"
#include "grains/args.h"

KERNEL(DropArgs, WRITES(0, float4, places) WRITES(1, float4, motions)) {
  CLAIM(item);
  const Float4 place = load(places, item.x);
  const Float4 motion = load(motions, item.x);

  // A run of grains is numbered through a cube, and those outside the ball stay where they are.
  const Uint index = as_uint(to_int(motion.w)) - args.first_grain;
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
  store(places, item.x, joined(choose3(chosen, to, xyz(place)), place.w));
  store(motions, item.x, joined(choose3(chosen, vec3(0.0f, 0.0f, 0.0f), xyz(motion)), motion.w));
}
