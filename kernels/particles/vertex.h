// A particle as OpenGL reads it from a vertex buffer: a position, then RGBA bytes.
#pragma once

#include "common/math.h"

// A palette has 256 colours, for shades from 0 to 1.
FUNCTION Uint palette_index(Float shade) { return as_uint(to_int(saturate01(shade) * 255.99f)); }

FUNCTION Uint4 vertex_of(Float3 position, Uint rgba) {
  return uvec4(as_uint(position.x), as_uint(position.y), as_uint(position.z), rgba);
}
