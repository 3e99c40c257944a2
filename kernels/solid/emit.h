// Writes each cube's triangles, with the volume's z as their y. A vertex is worked out from its
// edge alone, so the cubes that share it give the same bits.
#pragma once

GROUP_OF(64)

#include "particles/vertex.h"
#include "solid/cube.h"

FUNCTION Float centred(Uint index, Float share, uint samples) {
  return fma(to_float(as_int(samples - 1u)), -0.5f, to_float(as_int(index))) + share;
}

KERNEL(CubeArgs, READS(uint, samples) READS(uint, table) READS(uint, firsts) READS(uint, palette)
                     WRITES(uint4, vertices)) {
  CLAIM(item);
  const Uint cube = case_of(item, PASS(samples), args);
  if (!any_lane(cube != 0u && cube != 255u)) return;
  const Uint row = cube * WORDS_A_CASE;
  const Uint count = gather(table, row);
  const Uint first = load(firsts, cube_index(item, args));
  NO_UNROLL
  for (uint i = 0u; any_lane(count > i); ++i) {
    const Uint edge = gather(table, row + (i + 1u));
    const Uint axis = edge >> 3;
    const Uint x = each_item(item) + (edge & 1u);
    const Uint y = ((edge >> 1) & 1u) + item.y;
    const Uint z = ((edge >> 2) & 1u) + item.z;
    const Uint from = (z * args.height + y) * args.width + x;
    const Uint to = from + select(axis == 2u, args.width * args.height, 0u) +
                    select(axis == 1u, args.width, 0u) + select(axis == 0u, 1u, 0u);
    const Float start = as_float(gather(samples, from)) - args.level;
    const Float end = as_float(gather(samples, to)) - args.level;

    // Against the box, the surface lies just outside the solid sample. Kept off the samples, no two
    // vertices meet.
    const Uint along = select(axis == 0u, x, select(axis == 1u, y, z));
    const Uint last = select(axis == 0u, args.width - 2u, 0u) +
                      select(axis == 1u, args.height - 2u, 0u) +
                      select(axis == 2u, args.depth - 2u, 0u);
    const Float crossing = abs(start) * reciprocal(abs(start) + abs(end) + 1e-20f);
    const Float share =
        min(max(select(along == 0u, 1.0f, select(along == last, 0.0f, crossing)), 0.01f), 0.99f);
    const Float3 position = vec3(centred(x, select(axis == 0u, share, 0.0f), args.width),
                                 centred(z, select(axis == 2u, share, 0.0f), args.depth),
                                 centred(y, select(axis == 1u, share, 0.0f), args.height)) *
                            args.spacing;
    const Float shade = fma(square_root(dot3(position, position)), args.shade_by_radius,
                            dot3(position, vector_of(args.shading)) + args.shading.w);
    const Bool is_live = count > i;
    const Uint colour = gather(palette, palette_index(shade));
    scatter(
        vertices, select(is_live, first + i, args.nowhere),
        vertex_of(select3(is_live, position, vec3(0.0f, 0.0f, 0.0f)), select(is_live, colour, 0u)));
  }
}
