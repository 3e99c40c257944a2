// Sorts each row of a survey, by counting the values that come before each.
#pragma once

GROUP_OF(64)

#include "common/math.h"

STRUCT(RankArgs) { uint length; };

// `fours` is `values` again.
KERNEL(RankArgs, READS(float, values) READS(float4, fours) WRITES(float, sorted)) {
  CLAIM(item);
  const uint row = item.y * args.length;
  const Float own = load(values, row + item.x);
  const Uint place = each_item(item);
  Uint rank = 0u;
  for (uint i = 0u; i < args.length; i += 4u) {
    const float4 others = fours[(row + i) / 4u];
    REPEAT(j, 0, 4) {
      const float other = COMPONENT(others, j);
      rank = rank + select(own > other || (own == other && place > i + j), 1u, 0u);
    }
  }
  scatter(sorted, rank + row, own);
}
