// The second pass: turns each row's counts into starts. One item is one row.
//
// Only the cells of a row need to follow one another, so rows claim their places in any order. That
// takes one launch, where a prefix sum over the whole grid takes several.
#pragma once

#include "grains/args.h"

// `cells` is `fours` again, for the counter after the last row.
KERNEL(GrainArgs, WRITES(0, uint4, fours) WRITES(1, uint, cells)) {
  CLAIM(item);
  const uint length_of_row = args.grid.stride / 4u;
  const Uint first = each_item(item) * length_of_row;
  Uint total = 0u;
  for (uint i = 0u; i < length_of_row; ++i) {
    const Uint4 counts = gather(fours, first + i);
    total = total + counts.x + counts.y + counts.z + counts.w;
  }
  if (!any_lane(total != 0u)) return;

  Uint start = claim_places(cells, args.grid.counter, total);
  for (uint i = 0u; i < length_of_row; ++i) {
    const Uint4 counts = gather(fours, first + i);
    const Uint third = start + counts.x + counts.y;
    scatter(fours, first + i, uvec4(start, start + counts.x, third, third + counts.z));
    start = third + counts.z + counts.w;
  }
}
