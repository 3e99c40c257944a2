// Calls a user's `mainImage` for each pixel. Rows run from the bottom up.
#pragma once

GROUP_OF(64)
SWITCH(FAST_MATHS)

#define intrinsic_source(i, index) gather(LENT(source##i), index)

#include "user/call.h"

// A tile's pixels come in squares of four, for derivatives, and those in squares of four again.
FUNCTION Uint within_tile(Uint bits) { return (bits & 1u) | (bits >> 1 & 2u) | (bits >> 2 & 4u); }

// A square that is outside the picture repeats the last one, and so writes what that does.
FUNCTION Uint within_picture(Uint place, uint side) {
  return unsigned_min(unsigned_min(place, Uint((side - 1u) & 0xFFFFFFFEu) | (place & 1u)),
                      side - 1u);
}

FUNCTION Uint byte_of(Uint level) {
  return as_uint(to_int(fma(clamped(as_float(level), 0.0f, 1.0f), 255.0f, 0.5f)));
}

KERNEL(PixelArgs,
       WRITES(uint, stops) READS(float4, source0) READS(float4, source1) READS(float4, source2)
           READS(float4, source3) MAY_WRITE(float4, colours) MAY_WRITE(uint, bytes)) {
  CLAIM(item);
  const Uint own = each_item(item);
  const Uint x = within_picture((own >> 6) * TILE_SIDE + within_tile(own), args.width);
  const Uint y = within_picture(within_tile(own >> 1) + (args.first_tile_row + item.y) * TILE_SIDE,
                                args.height);
  BEGIN_CALL(call);
  LEND(call, source0);
  LEND(call, source1);
  LEND(call, source2);
  LEND(call, source3);
  call.inputs[0] = as_uint(to_float(as_int(x)) + 0.5f);
  call.inputs[1] = as_uint(to_float(as_int(y)) + 0.5f);
  RUN_USER_CODE(call);
  const Uint index = y * args.width + x;
  if (args.packs != 0u) {
    scatter(bytes, index,
            byte_of(call.outputs[0]) | byte_of(call.outputs[1]) << 8 |
                byte_of(call.outputs[2]) << 16 | 0xFF000000u);
  } else {
    Float kept[4];
    REPEAT(i, 0, 4) kept[i] = tamed(call.outputs[i], 3e38f);
    scatter(colours, index, vec4(kept[0], kept[1], kept[2], kept[3]));
  }
}
