// Writes each grain as a vertex, in the order of their numbers.
#pragma once

GROUP_OF(256)

#include "grains/args.h"
#include "particles/vertex.h"

// Traced back from a bounce, a grain would pass through the wall that it came off.
FUNCTION Float mirrored_in(Float coordinate, float wall) {
  return fma(min(max(coordinate, -wall), wall), 2.0f, -coordinate);
}

KERNEL(ShowArgs, READS(float4, positions) READS(float4, velocities) READS(uint, palette)
                     WRITES(uint4, vertices)) {
  CLAIM(item);
  const Float4 position = load(positions, item.x);
  const Float4 velocity = load(velocities, item.x);
  Float shade = position.w;
  if (args.by_speed != 0u)
    shade = square_root(dot3(xyz(velocity), xyz(velocity))) * args.inverse_top_speed;
  const Float3 back = add_scaled(xyz(position), xyz(velocity), -args.lead);
  const Float3 seen = vec3(mirrored_in(back.x, args.wall), mirrored_in(back.y, args.wall),
                           mirrored_in(back.z, args.wall));
  scatter(vertices, as_uint(to_int(velocity.w)),
          vertex_of(seen, gather(palette, palette_index(shade))));
}
