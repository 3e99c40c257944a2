// Writes each grain as a vertex, in the order of their numbers.
#pragma once

#include "grains/args.h"
#include "particles/vertex.h"

KERNEL(ShowArgs, READS(0, float4, places) READS(1, float4, motions) READS(2, uint, palette)
                     WRITES(3, uint4, vertices)) {
  CLAIM(item);
  const Float4 place = load(places, item.x);
  const Float4 motion = load(motions, item.x);
  const Float3 velocity = xyz(motion);
  Float shade = place.w;
  if (args.by_speed != 0u) shade = square_root(dot3(velocity, velocity)) * args.inverse_top_speed;
  scatter(vertices, as_uint(to_int(motion.w)),
          vertex_of(add_scaled(xyz(place), velocity, -args.lead),
                    gather(palette, palette_index(shade))));
}
