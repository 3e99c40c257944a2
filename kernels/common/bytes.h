// Packs four numbers from 0 to 1 into a word, with the first lowest.
#pragma once

#include "common/math.h"

FUNCTION Uint as_byte(Float share) { return as_uint(to_int(fma(saturate01(share), 255.0f, 0.5f))); }

FUNCTION Uint as_bytes(Float4 shares) {
  return as_byte(shares.x) | as_byte(shares.y) << 8 | as_byte(shares.z) << 16 |
         as_byte(shares.w) << 24;
}
