// What the host passes to all the kernels that use particles/curl.h.
#pragma once

STRUCT(CurlOctave) {
  float frequency, amplitude;
  uint seed;
  float offset_amplitude;  // The amplitude times -2^30.
  float shift_x, shift_y, shift_z, unused;
};

// A point or a direction, and one more number whose meaning the member's comment gives.
STRUCT(Triple) { float x, y, z, w; };
