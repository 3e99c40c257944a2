// What the host passes to all the kernels that use particles/curl.h.
#pragma once

#include "common/triple.h"

// The root mean square speed of an octave whose amplitude is 1.
#define CURL_SPEED (0.0398f * 1073741824.0f)

STRUCT(CurlOctave) {
  float frequency, amplitude;
  uint seed;
  float shift;  // Along one axis, which keeps the octaves' lattices from lining up.
};
