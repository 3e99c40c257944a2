// Reduces each tile to one element.
#pragma once

GROUP_OF(256)

#include "primitives/args.h"
#include "primitives/operations.h"

GROUP_MEMORY(uint values[GROUP_SIZE];);

KERNEL(TileArgs, READS(uint, elements) WRITES(uint, results)) {
  JOIN(group, args.tiles);
  uint result = identity_of(args.operation);
  for (uint i = 0u; i < SCAN_ELEMENTS; ++i) {
    const uint index = (group_number * SCAN_ELEMENTS + i) * GROUP_SIZE + item_in_group;
    if (index < args.count) {
      const uint element = elements[index];
      const uint counted = element != 0u ? 1u : 0u;
      result = combined(args.operation, result, args.operation == REDUCE_COUNT ? counted : element);
    }
  }
  for (uint apart = GROUP_SIZE / 2u; apart > 0u; apart /= 2u) {
    if (item_in_group / apart == 1u) SHARED(values)[item_in_group] = result;
    wait_for_group();
    if (item_in_group < apart)
      result = combined(args.operation, result, SHARED(values)[item_in_group + apart]);
  }
  if (item_in_group == 0u) results[group_number] = result;
}
