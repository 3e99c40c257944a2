// Rotation as a velocity. A straight step along a circle's tangent would leave the circle, and
// particles would spiral out of every vortex and gather between them.
#pragma once

#include "common/math.h"

FUNCTION Float3 cross3(Float3 a, Float3 b) {
  return vec3(fma(a.y, b.z, -(a.z * b.y)), fma(a.z, b.x, -(a.x * b.z)),
              fma(a.x, b.y, -(a.y * b.x)));
}

// The mean velocity, over `seconds`, of a point at `arm` that has the angular velocity `spin`.
// Cayley's formula keeps the radius at any angle. It takes the tangent of half the angle.
FUNCTION Float3 circling(Float3 spin, Float3 arm, Float seconds) {
  const Float halved = seconds * 0.5f;
  spin = spin * fma(dot3(spin, spin), halved * halved * 0.333333333f, 1.0f);
  const Float3 along = cross3(spin, arm);
  return add_scaled(along, cross3(spin, along), halved) *
         reciprocal(fma(dot3(spin, spin), halved * halved, 1.0f));
}
