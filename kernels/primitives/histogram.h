// Counts each tile's keys by one digit. Scanned, the table says where each tile's keys of each
// digit go.
#pragma once

GROUP_OF(256)

#include "primitives/args.h"

GROUP_MEMORY(uint counts[DIGITS];);

KERNEL(SortArgs, READS(uint, keys) WRITES(uint, table)) {
  JOIN(group, args.tiles);
  const uint first = group_number * SORT_ELEMENTS * GROUP_SIZE + item_in_group;
  uint words[SORT_ELEMENTS];
  REPEAT(i, 0, SORT_ELEMENTS) {
    words[i] = keys[min(first + i * GROUP_SIZE, args.count - 1u) * args.key_words + args.word];
  }
  for (uint digit = item_in_group; digit < DIGITS; digit += GROUP_SIZE) SHARED(counts)[digit] = 0u;
  wait_for_group();
  REPEAT(i, 0, SORT_ELEMENTS) {
    if (first + i * GROUP_SIZE < args.count)
      group_atomic_add(SHARED(counts)[(words[i] >> args.shift) & args.mask], 1u);
  }
  wait_for_group();
  for (uint digit = item_in_group; digit < DIGITS; digit += GROUP_SIZE)
    table[digit * args.tiles + group_number] = SHARED(counts)[digit];
}
