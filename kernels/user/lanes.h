// Where a user's code meets the other items: to index an array by a vector, and for derivatives.
//
// In code that is masked, `on` says which items are running. A derivative needs a square of four
// pixels in step, so code that has one is masked on a GPU too.
#pragma once

// llvmpipe ignores a branch that is within 80 others, so there such code is masked and has none.
#if defined(IN_SOFTWARE) && IS_DEEP
#define IS_FLATTENED 1
#define MAY_BE_ON(on) true
#else
#define IS_FLATTENED 0
#define MAY_BE_ON any_lane
#endif

#if LANES > 1
// Runs its body once for each value of `index` among the items that are on, with those that have
// it.
#define EACH_INDEX(name, index)                               \
  for (Bool name##_left = on; any_lane(name##_left);)         \
    if (const uint name = first_of(name##_left, index); true) \
      if (const Bool on = name##_left && index == name; name##_left = name##_left && !on, true)

STEP uint first_of(Bool on, Uint value) {
  uint lane = 0;
  while (on.raw[lane] == 0) ++lane;
  return value.raw[lane];
}

#define IN_STEP any_lane
#define ANY_IN_STEP any_lane
#define FROM_PARTNER(value, bit) from_lane(value, each_lane(0u) ^ bit)
#define PLACE_IN_QUAD each_lane(0u)
#define SHARE_LANES(call)
#define END_INDEX
#define AT_INDEX(value, otherwise) select(on, value, otherwise)

#else
#define EACH_INDEX(name, index) \
  {                             \
    const uint name = index;
#define END_INDEX }
#define AT_INDEX(value, otherwise) value

#define IN_STEP(on) true
#define PLACE_IN_QUAD item_in_group

#if defined(TARGET_CUDA)
#define ANY_IN_STEP(on) (__any_sync(~0u, on) != 0)
#define FROM_PARTNER(value, bit) __shfl_xor_sync(~0u, value, bit)
#define SHARE_LANES(call)
#elif USES_DERIVATIVES
#ifdef TARGET_OPENCL
#define EXCHANGED AT(call).exchanged
#define SHARE_LANES(call)                   \
  GROUP_SHARED float exchanged[GROUP_SIZE]; \
  call.exchanged = exchanged
#else
GROUP_SHARED float EXCHANGED[GROUP_SIZE];
#define SHARE_LANES(call)
#endif

USER_FUNCTION Float from_partner(Float value, uint bit TAKES(Call, call)) {
  wait_for_group();
  EXCHANGED[item_in_group] = value;
  wait_for_group();
  return EXCHANGED[item_in_group ^ bit];
}

USER_FUNCTION bool any_in_group(Bool on TAKES(Call, call)) {
  wait_for_group();
  if (item_in_group == 0u) EXCHANGED[0] = 0.0f;
  wait_for_group();
  if (on) EXCHANGED[0] = 1.0f;
  wait_for_group();
  return EXCHANGED[0] != 0.0f;
}
#define ANY_IN_STEP(on) any_in_group(on GIVES(call))
#define FROM_PARTNER(value, bit) from_partner(value, bit GIVES(call))
#else
#define SHARE_LANES(call)
#endif
#endif

#if USES_DERIVATIVES
// The change to the next pixel: along x if `bit` is 1, and along y if it is 2. It is zero unless
// both pixels have come here.
USER_FUNCTION Float derivative(Bool on, Float value, uint bit TAKES(Call, call)) {
  EXACT Float change = FROM_PARTNER(select(on, value, NOT_A_NUMBER), bit) - value;
  return select(is_number(change), select((PLACE_IN_QUAD & bit) != 0u, -change, change), 0.0f);
}

USER_FUNCTION Float width_of(Bool on, Float value TAKES(Call, call)) {
  const Float along_x = derivative(on, value, 1u GIVES(call));
  EXACT Float width = abs(along_x) + abs(derivative(on, value, 2u GIVES(call)));
  return width;
}
#endif
