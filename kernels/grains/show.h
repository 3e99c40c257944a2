// Writes each grain as a vertex, in the order of their numbers.
#pragma once

#include "grains/args.h"
#include "particles/vertex.h"

// Traced back from a bounce, a grain would pass through the wall that it came off.
FUNCTION Float mirrored_in(Float coordinate, float wall) {
  return fma(min(max(coordinate, -wall), wall), 2.0f, -coordinate);
}

KERNEL(ShowArgs, READS(0, float4, places) READS(1, float4, motions) READS(2, uint, palette)
                     WRITES(3, uint4, vertices)) {
  CLAIM(item);
  const Float4 place = load(places, item.x);
  const Float4 motion = load(motions, item.x);
  const Float3 velocity = xyz(motion);
  Float shade = place.w;
  if (args.by_speed != 0u) shade = square_root(dot3(velocity, velocity)) * args.inverse_top_speed;
  const Float3 back = add_scaled(xyz(place), velocity, -args.lead);
  const Float3 seen = vec3(mirrored_in(back.x, args.wall), mirrored_in(back.y, args.wall),
                           mirrored_in(back.z, args.wall));
  scatter(vertices, as_uint(to_int(motion.w)),
          vertex_of(seen, gather(palette, palette_index(shade))));
}
