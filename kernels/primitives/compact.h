// Packs the elements whose flags are not zero, in their order, and counts them.
#pragma once

GROUP_OF(256)

#include "primitives/args.h"

// A tile is packed in group memory first, so that neighbours write to neighbouring places.
GROUP_MEMORY(uint tile[SCAN_ELEMENTS * GROUP_SIZE]; uint in_tile; uint values[GROUP_SIZE];
             uint rows[GROUP_SIZE / 16];);

#include "primitives/group_scan.h"

KERNEL(TileArgs, READS(uint, elements) READS(uint, flags) MAY_READ(uint, offsets) WRITES(uint, kept)
                     WRITES(uint, kept_count)) {
  JOIN(group, args.tiles);
  const uint first = (group_number * GROUP_SIZE + item_in_group) * SCAN_ELEMENTS;
  uint chosen = 0u;  // A bit for each of this item's elements.
  for (uint i = 0u; i < SCAN_ELEMENTS; ++i) {
    if (first + i < args.count && flags[first + i] != 0u) chosen |= 1u << i;
  }
  uint place = sum_before(group, count_bits(chosen));
  for (uint i = 0u; i < SCAN_ELEMENTS; ++i) {
    if ((chosen & (1u << i)) != 0u) SHARED(tile)[place++] = elements[first + i];
  }
  if (item_in_group == GROUP_SIZE - 1u) SHARED(in_tile) = place;
  wait_for_group();

  const uint before = args.tiles > 1u ? offsets[group_number] : 0u;
  for (uint i = item_in_group; i < SHARED(in_tile); i += GROUP_SIZE)
    kept[before + i] = SHARED(tile)[i];
  if (group_number + 1u == args.tiles && item_in_group == 0u)
    kept_count[0] = before + SHARED(in_tile);
}
