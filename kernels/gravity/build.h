// Makes one level of the tree from the levels below it.
#pragma once

GROUP_OF(128)

#include "gravity/tree.h"

// The starts are among the positions, where the nodes follow the bodies.
STRUCT(BuildArgs) {
  uint bodies;
  uint first;  // The launch's first node, within the level.
  uint start, children;
  // A radius is the tighter for being measured from the grandchildren, if there are any.
  uint descendants, descendants_each;
};

KERNEL(BuildArgs, WRITES(float4, positions) WRITES(float4, shapes)) {
  CLAIM(item);
  const Uint node = each_item(item) + args.first;
  const Uint first = (node << 2) + args.children;
  Float4 children[4];
  Float mass = 0.0f;
  REPEAT(i, 0, 4) {
    children[i] = gather(positions, first + i);
    mass = mass + children[i].w;
  }
  // From the heaviest, so that rounding cannot move the centre of coincident bodies off them.
  Float4 heaviest = children[0];
  REPEAT(i, 1, 4) {
    heaviest = joined(select3(children[i].w > heaviest.w, xyz(children[i]), xyz(heaviest)),
                      max(children[i].w, heaviest.w));
  }
  const Float inverse_mass = reciprocal(max(mass, 1e-36f));
  Float3 shift = vec3(0.0f, 0.0f, 0.0f);
  REPEAT(i, 0, 4) {
    shift = add_scaled(shift, xyz(children[i]) - xyz(heaviest), children[i].w * inverse_mass);
  }
  const Float3 centre = xyz(heaviest) + shift;

  Shape shape = point_shape();
  Float fourth_power = 0.0f;
  REPEAT(i, 0, 4) {
    Shape own = point_shape();
    if (args.children > 0u) own = SHAPE_OF(first + (i - args.bodies));
    const Float share = children[i].w * inverse_mass;
    const Float3 offset = xyz(children[i]) - centre;
    shape.spread = add_outer(shape.spread, offset, share);
    shape.spread.diagonal = add_scaled(shape.spread.diagonal, own.spread.diagonal, share);
    shape.spread.across = add_scaled(shape.spread.across, own.spread.across, share);
    // As if the child were round.
    const Float square = dot3(offset, offset);
    const Float inside = fma(square, 3.3333f, own.outskirts * own.outskirts) * trace(own.spread);
    fourth_power = fma(fma(square, square, inside), share, fourth_power);
  }

  for (uint i = 0u; i < args.descendants_each; ++i) {
    const Uint index = node * args.descendants_each + (args.descendants + i);
    const Float4 descendant = gather(positions, index);
    Float reach = rough_length(xyz(descendant) - centre);
    if (args.descendants > 0u) reach = reach + gather(shapes, (index - args.bodies) << 1).w;
    shape.radius = max(shape.radius, select(descendant.w > 0.0f, reach, 0.0f));
  }
  const Float ratio = fourth_power * reciprocal(max(trace(shape.spread), 1e-36f));
  shape.outskirts = min(ratio * rough_inverse_root(ratio), shape.radius);

  const Uint own = node + (args.start - args.bodies);
  store(positions, args.start + args.first + item.x, joined(centre, mass));
  scatter(shapes, own + own, joined(shape.spread.diagonal, shape.radius));
  scatter(shapes, own + own + 1u, joined(shape.spread.across, shape.outskirts));
}
