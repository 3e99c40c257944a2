// Calls a user's `apply` for each element of one to four arrays.
#pragma once

GROUP_OF(128)
SPECIALISE(ARRAYS, 1, 4)

#include "user/call.h"

KERNEL(ApplyArgs, WRITES(uint, stops) WRITES(uint, results) READS(uint, a_array)
                      MAY_READ(uint, b_array) MAY_READ(uint, c_array) MAY_READ(uint, d_array)) {
  CLAIM(item);
  const uint first = args.given.first + item.x;
  BEGIN_CALL(call);
  call.inputs[0] = load(a_array, first);
  if (ARRAYS > 1) call.inputs[1] = load(b_array, first);
  if (ARRAYS > 2) call.inputs[2] = load(c_array, first);
  if (ARRAYS > 3) call.inputs[3] = load(d_array, first);
  RUN_USER_CODE(call);
  const Uint result = call.outputs[0];
  store(results, first, select(is_number(as_float(result)), result, as_uint(NOT_A_NUMBER)));
}
