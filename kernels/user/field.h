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
  Float column = to_float(as_int(each_item(item) * args.stride)) + args.origin.x;
  Float row = to_float(as_int(own_row)) + args.origin.y;
  Float slice = to_float(as_int(own_slice)) + args.origin.z;
  if (args.moved_axes > 0u) column = column + load(dx, index);
  if (args.moved_axes > 1u) row = row + load(dy, index);
  if (args.moved_axes > 2u) slice = slice + load(dz, index);
  EXACT Float x = fma(column, args.turn.x, fma(row, args.turn.y, args.offset.x));
  EXACT Float y = fma(row, args.turn.w, fma(column, args.turn.z, args.offset.y));
  EXACT Float t = fma(slice, args.origin.w, args.offset.z) + args.offset.w;
  BEGIN_CALL(call);
  call.inputs[0] = as_uint(x);
  call.inputs[1] = as_uint(y);
  call.inputs[2] = as_uint(t);
  RUN_USER_CODE(call);
  store(samples, index, tamed(call.outputs[0], 1e6f));
}
