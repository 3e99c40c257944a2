// Finds where a sample lies on a shape or a picture. That depends only on its global index, so
// chunks join bit for bit.
#pragma once

#include "common/math.h"
#include "layers/placing_args.h"

FUNCTION Float from_centre(Uint index, Float moved, PlacedAxis axis) {
  Uint whole = index * axis.stride + axis.start;
  if (axis.period != 0u) whole = modulo(whole, axis.period, axis.inverse_period);
  const Float distance = to_float(as_int(whole)) + axis.shift + moved;
  return fma(nearest_whole(distance * axis.inverse_tile), -axis.tile, distance);
}

PLAIN_FUNCTION uint index_of(Item item, Placing placing) {
  return (item.z * placing.height + item.y) * placing.width + item.x;
}

FUNCTION Float3 placed(Item item, READABLE(float, dx), READABLE(float, dy), READABLE(float, dz),
                       Placing placing) {
  const uint index = index_of(item, placing);
  Float3 moved = vec3(0.0f, 0.0f, 0.0f);
  if (placing.moved_axes > 0u) moved.x = load(dx, index);
  if (placing.moved_axes > 1u) moved.y = load(dy, index);
  if (placing.moved_axes > 2u) moved.z = load(dz, index);
  const Float3 at = vec3(from_centre(each_lane(item.x), moved.x, placing.axes[0]),
                         from_centre(item.y, moved.y, placing.axes[1]),
                         from_centre(item.z, moved.z, placing.axes[2]));
  return vec3(dot3(at, vector_of(placing.to_x)) + placing.to_x.w,
              dot3(at, vector_of(placing.to_y)) + placing.to_y.w,
              dot3(at, vector_of(placing.to_z)) + placing.to_z.w);
}

// A gradient in the shape's units, as the change for each sample.
FUNCTION Float4 per_sample(Float3 slope, Placing placing) {
  const Float3 along_x = vector_of(placing.to_x) * slope.x;
  const Float3 flat_part = add_scaled(along_x, vector_of(placing.to_y), slope.y);
  return joined(add_scaled(flat_part, vector_of(placing.to_z), slope.z), 0.0f);
}
