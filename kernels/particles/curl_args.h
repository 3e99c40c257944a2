// What the host passes to all the kernels that use particles/curl.h.
#pragma once

#include "common/triple.h"

STRUCT(CurlOctave) {
  float frequency, amplitude;
  uint seed;
  float shift;  // Along one axis, which keeps the octaves' lattices from lining up.
};
