// Packs the elements whose flags are not zero, in their order, and counts them.
#pragma once

#include "primitives/args.h"

GROUP_MEMORY(uint values[GROUP_SIZE]; uint rows[GROUP_SIZE / 16];);

#include "primitives/group_scan.h"

KERNEL(TileArgs, READS(0, uint, elements) READS(1, uint, flags) READS(2, uint, offsets)
                     WRITES(3, uint, kept) WRITES(4, uint, kept_count)) {
  JOIN(group, args.tiles);
  const uint first = (group_number * GROUP_SIZE + place_in_group) * SCAN_ELEMENTS;
  uint chosen = 0u;  // A bit for each of this item's elements.
  for (uint i = 0u; i < SCAN_ELEMENTS; ++i) {
    if (first + i < args.count && flags[first + i] != 0u) chosen |= 1u << i;
  }
  uint place = sum_before(group, count_bits(chosen));
  if (args.tiles > 1u) place += offsets[group_number];
  for (uint i = 0u; i < SCAN_ELEMENTS; ++i) {
    if ((chosen & (1u << i)) != 0u) kept[place++] = elements[first + i];
    if (first + i + 1u == args.count) kept_count[0] = place;
  }
}
