// Finds where each group's bodies are, and how weak a pull the weakest of them expects.
#pragma once

GROUP_OF(64)

#include "gravity/args.h"
#include "gravity/target.h"

KERNEL(SlabArgs, READS(float4, positions) READS(float4, strengths) WRITES(float4, bounds)) {
  CLAIM(item);
  const Uint group = each_item(item) + args.first;
  const Uint first = group * GROUP_BODIES;
  Float3 low = xyz(gather(positions, first));
  Float3 high = low;
  MAY_UNROLL
  for (uint i = 1u; i < GROUP_BODIES; ++i) {
    const Float3 at = xyz(gather(positions, first + i));
    low = min3(low, at);
    high = max3(high, at);
  }
  Bounds own = box_between(low, high);
  Float farthest = 1e-24f;
  MAY_UNROLL
  for (uint i = 0u; i < GROUP_BODIES; i += 4u) {
    const Float4 four = gather(strengths, (first + i) >> 2);
    own.weakest = min(own.weakest, min(min(four.x, four.y), min(four.z, four.w)));
    REPEAT(j, 0, 4) {
      const Float3 offset = xyz(gather(positions, first + (i + j))) - own.centre;
      farthest = max(farthest, dot3(offset, offset));
    }
  }
  scatter(bounds, group + group, joined(own.centre, square_root(farthest)));
  scatter(bounds, group + group + 1u, joined(own.reach, own.weakest));
}
