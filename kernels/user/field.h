// Calls a user's `field` for each sample of a grid, or at scattered points.
#pragma once

GROUP_OF(128)

#include "user/call.h"

KERNEL(FieldArgs, WRITES(uint, stops) WRITES(float, samples) MAY_READ(float, dx) MAY_READ(float, dy)
                      MAY_READ(float, dz)) {
  CLAIM(item);
  const uint own_row = args.first_row + item.y;
  const uint own_slice = args.first_slice + item.z;
  const uint index = (own_slice * args.height + own_row) * args.width + item.x;
  const Float column =
      args.scattered_axes > 0u ? load(dx, index) : to_float(as_int(each_item(item)));
  const Float row = args.scattered_axes > 1u ? load(dy, index) : to_float(as_int(own_row));
  const Float slice = args.scattered_axes > 2u ? load(dz, index) : to_float(as_int(own_slice));
  EXACT Float x = fma(args.origin.x + column, args.origin.w, args.offset.x);
  EXACT Float y = fma(args.origin.y + row, args.origin.w, args.offset.y);
  EXACT Float t = fma(args.origin.z + slice, args.origin.w, args.offset.z) + args.offset.w;
  BEGIN_CALL(call);
  call.inputs[0] = as_uint(x);
  call.inputs[1] = as_uint(y);
  call.inputs[2] = as_uint(t);
  RUN_USER_CODE(call);
  store(samples, index, tamed(call.outputs[0], 1e6f));
}
