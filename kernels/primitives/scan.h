// Replaces each element with the sum of those before it.
#pragma once

#include "primitives/args.h"

GROUP_MEMORY(uint values[GROUP_SIZE]; uint rows[GROUP_SIZE / 16];);

#include "primitives/group_scan.h"

KERNEL(TileArgs, WRITES(0, uint, elements) READS(1, uint, offsets)) {
  JOIN(group, args.tiles);
  const uint first = (group_number * GROUP_SIZE + place_in_group) * SCAN_ELEMENTS;
  uint own[SCAN_ELEMENTS];
  uint sum = 0u;
  for (uint i = 0u; i < SCAN_ELEMENTS; ++i) {
    own[i] = first + i < args.count ? elements[first + i] : 0u;
    sum += own[i];
  }
  sum = sum_before(group, sum);
  if (args.tiles > 1u) sum += offsets[group_number];
  for (uint i = 0u; i < SCAN_ELEMENTS; ++i) {
    if (first + i < args.count) elements[first + i] = sum;
    sum += own[i];
  }
}
