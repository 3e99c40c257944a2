// A radial falloff or a linear gradient, as a ramp or a wave.
#pragma once

GROUP_OF(128)
ALSO_ALONE
SWITCH(GRADIENT)

#include "layers/placing.h"
#include "layers/shape_args.h"

// A value and its gradient.
STRUCT(Sloped) {
  Float value;
  Float3 slope;
};

FUNCTION Float sign_of(Float value) { return select(value < 0.0f, -1.0f, 1.0f); }

FUNCTION Sloped distance_of(Float3 at, uint metric) {
  const Float3 size = vec3(abs(at.x), abs(at.y), abs(at.z));
  Sloped found;
  found.slope = vec3(sign_of(at.x), sign_of(at.y), sign_of(at.z));
  found.value = size.x + size.y + size.z;
  if (metric == EUCLIDEAN) {
    const Float square = dot3(at, at);
    const Float inverse = inverse_square_root(square);
    found.value = square * inverse;
    found.slope = at * inverse;
  } else if (metric == CHEBYSHEV) {
    found.value = max(max(size.x, size.y), size.z);
    found.slope = vec3(select(size.x == found.value, found.slope.x, 0.0f),
                       select(size.y == found.value, found.slope.y, 0.0f),
                       select(size.z == found.value, found.slope.z, 0.0f));
  }
  return found;
}

// Every profile rises from -1 to 1 as the ramp does. Beyond that, the waves go on.
FUNCTION Sloped profiled(Sloped ramp, uint profile) {
  const Float turns = ramp.value * 0.25f;
  Float value = limited(ramp.value, 1.0f);
  Float slope = select(value == ramp.value, 1.0f, 0.0f);
  if (profile == PROFILE_SINE) {
    value = limited(sine(turns), 1.0f);
    slope = cosine(turns) * 1.5707964f;
  } else if (profile == PROFILE_SAW) {
    value = fma(floor(fma(ramp.value, 0.5f, 0.5f)), -2.0f, ramp.value);
    slope = 1.0f;
  } else if (profile != PROFILE_RAMP) {
    const Float from_crest = turns - 0.25f - nearest_whole(turns - 0.25f);
    value = fma(abs(from_crest), -4.0f, 1.0f);
    slope = -sign_of(from_crest);
    if (profile == PROFILE_SQUARE) {
      value = sign_of(value);
      slope = 0.0f;
    }
  }
  ramp.value = value;
  ramp.slope = ramp.slope * slope;
  return ramp;
}

KERNEL(ShapeArgs, WRITES(float, samples) MAY_WRITE(float4, gradients) MAY_READ(float, dx)
                      MAY_READ(float, dy) MAY_READ(float, dz)) {
  CLAIM(item);
  const Float3 at = placed(item, PASS(dx), PASS(dy), PASS(dz), args.placing);
  Sloped ramp;
  ramp.value = at.x;
  ramp.slope = vec3(1.0f, 0.0f, 0.0f);
  if (args.is_radial != 0u) {
    ramp = distance_of(at, args.metric);
    ramp.value = fma(ramp.value, -2.0f, 1.0f);
    ramp.slope = ramp.slope * -2.0f;
  }
  const Sloped shape = profiled(ramp, args.profile);
  const uint index = index_of(item, args.placing);
  store(samples, index, shape.value);
  if (GRADIENT) store(gradients, index, per_sample(shape.slope, args.placing));
}
