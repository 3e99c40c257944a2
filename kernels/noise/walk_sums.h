// Where an item of noise/walk.h keeps the sums of its strip, as a Float4 for each batch of rows.
#pragma once

#if UNROLL == BATCHES || defined(TARGET_CPU)
// A loop that is unrolled whole indexes them by constants, so on a GPU they stay in registers.
#define DECLARE_SUMS Float4 own_sums[BATCHES]
#define SUMS(batch) own_sums[batch]
#define UPDATE_SUMS(batch, function) SUMS(batch) = function(SUMS(batch))

#elif defined(TARGET_GLSL)
// NVIDIA's driver has too little group memory for them. An array stays in registers as long as
// every index is a constant, so a search by halves stands in for a variable one.
#define DECLARE_SUMS Float4 own_sums[BATCHES]
#define SUMS(batch) own_sums[batch]
#define UPDATE_ONE(at, function) SUMS(at) = function(SUMS(at))
#define UPDATE_TWO(at, batch, function) \
  if (batch == at)                      \
    UPDATE_ONE(at, function);           \
  else                                  \
    UPDATE_ONE(at + 1, function)
#define UPDATE_FOUR(at, batch, function) \
  if (batch < at + 2)                    \
    UPDATE_TWO(at, batch, function);     \
  else                                   \
    UPDATE_TWO(at + 2, batch, function)
#define UPDATE_SUMS(batch, function) \
  if (batch < 4)                     \
    UPDATE_FOUR(0, batch, function); \
  else                               \
    UPDATE_FOUR(4, batch, function)

#else
#define DECLARE_SUMS GROUP_SHARED float4 group_sums[BATCHES][GROUP_SIZE]
#define SUMS(batch) group_sums[batch][item_in_group]
#define UPDATE_SUMS(batch, function) SUMS(batch) = function(SUMS(batch))
#endif
