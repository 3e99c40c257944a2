// The tree's nodes.
#pragma once

#include "gravity/args.h"
#include "gravity/pull.h"

// A symmetric matrix: xx, yy and zz; then yz, zx and xy.
STRUCT(Symmetric) { Float3 diagonal, across; };

FUNCTION Float trace(Symmetric matrix) {
  return matrix.diagonal.x + matrix.diagonal.y + matrix.diagonal.z;
}

FUNCTION Float3 times(Symmetric matrix, Float3 v) {
  return vec3(dot3(vec3(matrix.diagonal.x, matrix.across.z, matrix.across.y), v),
              dot3(vec3(matrix.across.z, matrix.diagonal.y, matrix.across.x), v),
              dot3(vec3(matrix.across.y, matrix.across.x, matrix.diagonal.z), v));
}

// Adds the outer product of `v` with itself, times `weight`.
FUNCTION Symmetric add_outer(Symmetric sum, Float3 v, Float weight) {
  const Float3 w = v * weight;
  sum.diagonal = vec3(fma(w.x, v.x, sum.diagonal.x), fma(w.y, v.y, sum.diagonal.y),
                      fma(w.z, v.z, sum.diagonal.z));
  sum.across =
      vec3(fma(w.y, v.z, sum.across.x), fma(w.z, v.x, sum.across.y), fma(w.x, v.y, sum.across.z));
  return sum;
}

// How a node's mass lies around its centre. It is kept as two records.
STRUCT(Shape) {
  Symmetric spread;  // The mean outer product of its bodies' offsets.
  Float radius;      // None that has mass is farther out.
  Float outskirts;   // The root of their mean fourth power over their mean square.
};

FUNCTION Shape point_shape() {
  Shape shape;
  shape.spread.diagonal = vec3(0.0f, 0.0f, 0.0f);
  shape.spread.across = shape.spread.diagonal;
  shape.radius = 0.0f;
  shape.outskirts = 0.0f;
  return shape;
}

FUNCTION Shape shape_from(Float4 first, Float4 second) {
  Shape shape;
  shape.spread.diagonal = xyz(first);
  shape.spread.across = xyz(second);
  shape.radius = first.w;
  shape.outskirts = second.w;
  return shape;
}

#define SHAPE_OF(node) \
  shape_from(gather(shapes, (node) + (node)), gather(shapes, (node) + (node) + 1u))

// Adds a node's monopole and quadrupole. `inverse` is one over its softened distance, `n` the way
// to it times that, and an `inverse` of zero adds nothing.
FUNCTION Pull pulled_by_node(Pull pull, Float3 n, Float inverse, Float mass, Symmetric spread) {
  const Float depth = mass * inverse;
  const Float strength = depth * inverse;
  const Float per_area = inverse * inverse;
  const Float3 stretched = times(spread, n);
  const Float along = dot3(stretched, n) * per_area;
  const Float all_ways = trace(spread) * per_area;
  const Float more = fma(along, 7.5f, fma(all_ways, -1.5f, 1.0f));
  pull.acceleration = add_scaled(add_scaled(pull.acceleration, n, strength * more), stretched,
                                 strength * per_area * -3.0f);
  pull.depth = fma(depth, fma(along, 1.5f, fma(all_ways, -0.5f, 1.0f)), pull.depth);
  return pull;
}

// Whether a node may pull as a whole, on a body whose softened distance has this square. The error
// is that of the first moment which is left out, and more as the body comes to the node's edge.
// `outskirts` is the node's own over its distance if its quadrupole counts, and otherwise 1.
FUNCTION Bool is_whole(Float mass, Shape shape, Float square, Float outskirts, Float tolerance) {
  const Float edge = shape.radius * shape.radius;
  return square > edge &&
         tolerance * square * fma(edge, -0.9f, square) >= mass * trace(shape.spread) * outskirts;
}
