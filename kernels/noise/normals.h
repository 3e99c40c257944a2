// Turns a grid of heights into surface normals, by central differences, or with SLOPES into their
// angles from the vertical.
#pragma once

GROUP_OF(64)
SWITCH(SLOPES)

#include "common/math.h"

STRUCT(NormalArgs) {
  uint width;  // Of the heights. Those on the edge get no normal.
  float rise;  // How many sample spacings high a value of 1 stands.
};

FUNCTION Uint sixteen_bits(Float component) {
  return as_uint(to_int(fma(component, 32767.5f, 32768.0f)));
}

// From -1 for level ground to 1 for a wall, within 0.001 of a degree.
FUNCTION Float slope_of(Float tangent) {
  const Float t = (tangent - 1.0f) * reciprocal(tangent + 1.0f);
  const Float tt = t * t;
  const Float tail = fma(fma(fma(0.0265281f, tt, -0.1083947f), tt, 0.2293627f), tt, -0.4205503f);
  return limited(t * fma(tail, tt, 1.2730689f), 1.0f);
}

// A normal is its x in the low 16 bits and its y, towards later rows, in the high 16; each maps -1
// and 1 to the ends of its range.
KERNEL(NormalArgs, READS(float, heights) WRITES(uint, normals)) {
  CLAIM(item);
  const uint centre = (item.y + 1u) * args.width + item.x + 1u;
  const Float x = (load(heights, centre - 1u) - load(heights, centre + 1u)) * (args.rise * 0.5f);
  const Float y = (load(heights, centre - args.width) - load(heights, centre + args.width)) *
                  (args.rise * 0.5f);
  const Float scale = inverse_square_root(fma(x, x, fma(y, y, 1.0f)));
  const uint first = item.y * (args.width - 2u) + item.x;
  store(normals, first,
        SLOPES ? as_uint(slope_of(square_root(fma(x, x, y * y))))
               : sixteen_bits(x * scale) | (sixteen_bits(y * scale) << 16));
}
