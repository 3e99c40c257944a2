// Draws one level of the tree: each node as the ellipse that its mass makes in the picture. Each y
// is a node, and each x a point of its outline.
#pragma once

GROUP_OF(64)

#include "gravity/show_args.h"
#include "gravity/tree.h"
#include "particles/splat.h"

KERNEL(OutlineArgs, READS(float4, positions) READS(float4, shapes) WRITES(uint64, light)) {
  CLAIM(item);
  const uint node = args.first_node + item.y;
  const Symmetric spread =
      shape_from(FOR_ALL(shapes[2u * node]), FOR_ALL(shapes[2u * node + 1u])).spread;
  const Float3 right = vector_of(args.right);
  const Float3 up = vector_of(args.up);
  // Cholesky's factor of the spread, as the picture sees it.
  const Float wide = max(dot3(times(spread, right), right), 1e-30f);
  const Float slant = dot3(times(spread, right), up) * inverse_square_root(wide);
  const Float tall = square_root(max(fma(-slant, slant, dot3(times(spread, up), up)), 0.0f));
  const Float3 first_axis = add_scaled(right * square_root(wide), up, slant) * 2.0f;
  const Float3 second_axis = up * (tall * 2.0f);

  const Float turn = to_float(as_int(each_item(item))) * args.right.w;
  Float3 at = xyz(FOR_ALL(positions[args.bodies + node]));
  at = add_scaled(add_scaled(at, first_axis, cosine(turn)), second_axis, sine(turn));
  at = add_scaled(vector_of(args.offset), at, args.offset.w);
  // A point's light grows with the length in the picture that it stands for.
  const Float pace = rough_length(add_scaled(second_axis * cosine(turn), first_axis, -sine(turn)));
  const Float opacity = pace * args.offset.w * distance_to(args.screen.to_depth, at);
  add_splats(item, PASS(light), at, right, 0xC0FF90u, min(max(opacity, 0.0f), 16.0f),
             scramble(each_item(item) + (node << 12)), args.screen);
}
