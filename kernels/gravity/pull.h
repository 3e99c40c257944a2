// What a point mass does to a body, with Plummer's softening.
#pragma once

#include "common/math.h"

STRUCT(Pull) {
  Float3 acceleration;
  Float depth;  // Minus the potential.
};

FUNCTION Pull no_pull() {
  Pull pull;
  pull.acceleration = vec3(0.0f, 0.0f, 0.0f);
  pull.depth = 0.0f;
  return pull;
}

// A record that all of a call's items share.
#define FOR_ALL(four) vec4((four).x, (four).y, (four).z, (four).w)

FUNCTION Float softened_square(Float3 apart, float softening_squared) {
  return fma(apart.x, apart.x, fma(apart.y, apart.y, fma(apart.z, apart.z, softening_squared)));
}

// mass / square^1.5, good to 4e-6, or if `fine` to a float's rounding. A polynomial corrects the
// cube of a rough inverse square root, which takes fewer steps than refining the root itself.
FUNCTION Float over_cube(Float mass, Float square, bool fine) {
  const Float rough = as_float(0x5F200000u - (as_uint(square) >> 1));
  const Float rough_squared = rough * rough;
  const Float off = fma(square, rough_squared, -0.8125f);
  const Float correction =
      fine ? fma(fma(fma(fma(off, 8.60800089f, -5.57167832f), off, 3.87706427f), off, -2.52076954f),
                 off, 1.36541603f)
           : fma(fma(fma(off, -6.0918578f, 3.8841844f), off, -2.52032674f), off, 1.36541457f);
  return (mass * rough) * rough_squared * correction;
}

// `strength` is mass / square^1.5.
FUNCTION Pull pulled_along(Pull pull, Float3 apart, Float square, Float strength) {
  pull.acceleration = add_scaled(pull.acceleration, apart, strength);
  pull.depth = fma(strength, square, pull.depth);
  return pull;
}
