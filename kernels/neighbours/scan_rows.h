// The second pass: turns each row's counts into starts. One item is one row.
//
// Only the cells of a row need to follow one another, so each row takes its start from one counter,
// in any order. That takes one launch, where a scan of the whole grid takes three.
#pragma once

GROUP_OF(64)

#include "neighbours/args.h"

// `cells` is `fours` again, for the counter after the last row.
KERNEL(CellLayout, WRITES(uint4, fours) WRITES(uint, cells)) {
  CLAIM(item);
  const uint length_of_row = args.stride / 4u;
  const Uint first = each_item(item) * length_of_row;
  Uint total = 0u;
  for (uint i = 0u; i < length_of_row; ++i) {
    const Uint4 counts = gather(fours, first + i);
    total = total + counts.x + counts.y + counts.z + counts.w;
  }
  if (!any_lane(total != 0u)) return;

  Uint start = atomic_add(cells, args.counter, total);
  for (uint i = 0u; i < length_of_row; ++i) {
    const Uint4 counts = gather(fours, first + i);
    const Uint third = start + counts.x + counts.y;
    scatter(fours, first + i, uvec4(start, start + counts.x, third, third + counts.z));
    start = third + counts.z + counts.w;
  }
}
