// Calls a user's `apply` for each element of one to four arrays.
#pragma once

GROUP_OF(256)
SPECIALISE(ARRAYS, 1, 4)

#include "user/args.h"

#if ARRAYS == 1
#define EACH_ARRAY(of) of(a)
#elif ARRAYS == 2
#define EACH_ARRAY(of) of(a), of(b)
#elif ARRAYS == 3
#define EACH_ARRAY(of) of(a), of(b), of(c)
#else
#define EACH_ARRAY(of) of(a), of(b), of(c), of(d)
#endif
#define AS_PARAMETER(array) float array
#define AS_ELEMENT(array) load(array##_array, item.x)

DEFINED_BY_USER float user_apply(Knobs knobs, EACH_ARRAY(AS_PARAMETER));

KERNEL(ApplyArgs, WRITES(float, results) READS(float, a_array) MAY_READ(float, b_array)
                      MAY_READ(float, c_array) MAY_READ(float, d_array)) {
  CLAIM(item);
  store(results, item.x, user_apply(args.knobs, EACH_ARRAY(AS_ELEMENT)));
}
