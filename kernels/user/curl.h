// The flows' noise for a user's kernel. Its names get the suffix `_curl`, as in user/noise.h.
#pragma once

#include "particles/curl.h"

FUNCTION Float4 intrinsic_flow(Float x, Float y, Float z, Float w) {
  CurlOctave octave;
  octave.frequency = 1.0f;
  octave.amplitude = 1.0f / CURL_SPEED;
  octave.seed = 0x5371D21Fu;
  octave.shift = 0.0f;
  return joined(add_curl(vec3(0.0f, 0.0f, 0.0f), skewed_position(vec3(x, y, z)), octave, 0u), w);
}
