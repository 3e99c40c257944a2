// Rotation as a velocity. A straight step along a circle's tangent would leave the circle, and
// particles would spiral out of every vortex and gather between them.
#pragma once

#include "common/math.h"

// A point at `arm` with the angular velocity `spin` has the mean velocity
// along (spin × arm) + inward (spin × (spin × arm)).
STRUCT(Circling) { Float along, inward; };

// Cayley's formula keeps the radius at any angle. It takes the tangent of half the angle.
FUNCTION Circling circling_for(Float seconds, Float spin_squared) {
  const Float halved = seconds * 0.5f;
  const Float angle_squared = spin_squared * halved * halved;
  const Float tangent_over_angle = fma(angle_squared, 0.333333333f, 1.0f);
  const Float tangent_squared = angle_squared * tangent_over_angle * tangent_over_angle;
  Circling circling;
  circling.along = tangent_over_angle * reciprocal(tangent_squared + 1.0f);
  circling.inward = circling.along * tangent_over_angle * halved;
  return circling;
}
