// Where the bodies of a group or a cluster are.
#pragma once

#include "common/math.h"

// They lie in a box, and within `radius` of its centre. It is kept as two records.
STRUCT(Bounds) {
  Float3 centre, reach;
  Float radius;
  Float weakest;  // The least of their last accelerations.
};

FUNCTION Bounds box_between(Float3 low, Float3 high) {
  Bounds bounds;
  bounds.reach = (high - low) * 0.5f;
  bounds.centre = low + bounds.reach;
  bounds.radius = 0.0f;
  bounds.weakest = 1e30f;
  return bounds;
}

FUNCTION Bounds bounds_from(Float4 first, Float4 second) {
  Bounds bounds;
  bounds.centre = xyz(first);
  bounds.reach = xyz(second);
  bounds.radius = first.w;
  bounds.weakest = second.w;
  return bounds;
}

// The way to a point from the nearest part of the box, without its signs.
FUNCTION Float3 outside(Bounds bounds, Float3 from_centre) {
  const Float3 away = vec3(abs(from_centre.x), abs(from_centre.y), abs(from_centre.z));
  return max3(away - bounds.reach, vec3(0.0f, 0.0f, 0.0f));
}
