// Adds a multiple of one box of samples to another, or replaces that. GRADIENT does the same for
// their gradients.
#pragma once

GROUP_OF(128)
ALSO_ALONE
SWITCH(GRADIENT)

#include "noise/chain_rule.h"

STRUCT(AccumulateArgs) {
  // Where each box lies in its buffer: its first sample, and the steps to the next row and slice.
  uint from_first, from_row, from_slice;
  uint to_first, to_row, to_slice;
  float weight;
  uint replaces;
};

KERNEL(AccumulateArgs, READS(float, source) WRITES(float, target) MAY_READ(float4, source_gradients)
                           MAY_WRITE(float4, target_gradients)) {
  CLAIM(item);
  const uint from = args.from_first + item.z * args.from_slice + item.y * args.from_row + item.x;
  const uint to = args.to_first + item.z * args.to_slice + item.y * args.to_row + item.x;
  Float sum = load(source, from) * args.weight;
  if (args.replaces == 0u) sum = sum + load(target, to);
  store(target, to, sum);
  if (GRADIENT) {
    Float4 gradient = vec4(0.0f, 0.0f, 0.0f, 0.0f);
    if (args.replaces == 0u) gradient = load(target_gradients, to);
    store(target_gradients, to, add_slope(gradient, load(source_gradients, from), args.weight));
  }
}
