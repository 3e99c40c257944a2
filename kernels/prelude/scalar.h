// What a user's kernel is built over for a debugger: plain numbers, one item at a time.

#include "prelude/one_lane.h"
#include "prelude/run_time.h"

#define each_item(item) (item.x)
#define scatter store

FUNCTION float round_even(float x) { return __builtin_rintf(x); }
FUNCTION float exact_root(float x) { return __builtin_sqrtf(x); }
