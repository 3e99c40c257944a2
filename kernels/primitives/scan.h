// Replaces each element with the sum of those before it.
#pragma once

GROUP_OF(256)

#include "primitives/args.h"

// Results leave through `tile`, so that neighbours write to neighbouring places. A gap after each
// item's results keeps the items in different banks.
GROUP_MEMORY(uint tile[(SCAN_ELEMENTS + 1u) * GROUP_SIZE]; uint values[GROUP_SIZE];
             uint rows[GROUP_SIZE / 16];);
#define RESULT(place) SHARED(tile)[(place) + (place) / SCAN_ELEMENTS]

#include "primitives/group_scan.h"

KERNEL(TileArgs, WRITES(uint, elements) MAY_READ(uint, offsets)) {
  JOIN(group, args.tiles);
  const uint start = group_number * GROUP_SIZE * SCAN_ELEMENTS;
  const uint first = start + item_in_group * SCAN_ELEMENTS;
  uint own[SCAN_ELEMENTS];
  uint sum = 0u;
  for (uint i = 0u; i < SCAN_ELEMENTS; ++i) {
    own[i] = first + i < args.count ? elements[first + i] : 0u;
    sum += own[i];
  }
  sum = sum_before(group, sum);
  if (args.tiles > 1u) sum += offsets[group_number];
  for (uint i = 0u; i < SCAN_ELEMENTS; ++i) {
    RESULT(item_in_group * SCAN_ELEMENTS + i) = sum;
    sum += own[i];
  }
  wait_for_group();
  for (uint i = 0u; i < SCAN_ELEMENTS; ++i) {
    const uint place = i * GROUP_SIZE + item_in_group;
    if (start + place < args.count) elements[start + place] = RESULT(place);
  }
}
