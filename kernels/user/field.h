// Calls a user's `field` for each sample of a grid, or at scattered points.
#pragma once

GROUP_OF(256)

#include "user/args.h"

DEFINED_BY_USER float user_field(Knobs knobs, float x, float y, float t);

KERNEL(FieldArgs,
       WRITES(float, samples) MAY_READ(float, dx) MAY_READ(float, dy) MAY_READ(float, dz)) {
  CLAIM(item);
  const uint own_row = args.first_row + item.y;
  const uint own_slice = args.first_slice + item.z;
  const uint index = (own_slice * args.height + own_row) * args.width + item.x;
  const float column = args.scattered_axes > 0u ? load(dx, index) : MAKE(float)(item.x);
  const float row = args.scattered_axes > 1u ? load(dy, index) : MAKE(float)(own_row);
  const float slice = args.scattered_axes > 2u ? load(dz, index) : MAKE(float)(own_slice);
  const float x = fma(args.origin.x + column, args.origin.w, args.offset.x);
  const float y = fma(args.origin.y + row, args.origin.w, args.offset.y);
  const float z = fma(args.origin.z + slice, args.origin.w, args.offset.z);
  store(samples, index, tamed(user_field(args.knobs, x, y, args.offset.w + z)));
}
