// One pass of a stable radix sort: moves each pair to its place by one digit of its key.
//
// A tile is first put in order in group memory, so that neighbours write to neighbouring places.
// Its items work in teams of 32. Each team ranks a run of the tile, 32 keys a round: every item
// sets its bit in its digit's mask, and the bits below its own are the equal keys before it.
#pragma once

GROUP_OF(256)
SWITCH(LONG_KEYS)

#include "primitives/args.h"

#define TILE (SORT_ELEMENTS * 32u * TEAMS)
#define TEAMS (GROUP_SIZE / 32u)
#define OWN_DIGITS (DIGITS / GROUP_SIZE)

// `tile` holds each team's masks and counts first, and the elements in their new order after that.
GROUP_MEMORY(uint tile[TILE]; uint shifts[DIGITS]; uint values[GROUP_SIZE];
             uint rows[GROUP_SIZE / 16];);
#define MASK(team, digit) SHARED(tile)[(team) * DIGITS + (digit)]
#define COUNT(team, digit) SHARED(tile)[(TEAMS + (team)) * DIGITS + (digit)]

#include "primitives/group_scan.h"

// How many keys of that digit the team has met before this one.
GROUP_FUNCTION uint rank_in_team(Group group, uint digit) {
  const uint team = item_in_group / 32u;
  const uint own_bit = 1u << (item_in_group % 32u);
  group_atomic_or(MASK(team, digit), own_bit);
  wait_for_team();
  const uint equal = MASK(team, digit);
  const uint rank = COUNT(team, digit) + count_bits(equal & (own_bit - 1u));
  wait_for_team();
  if (equal / 2u < own_bit) {  // It is the last of them.
    COUNT(team, digit) = rank + 1u;
    MASK(team, digit) = 0u;
  }
  wait_for_team();
  return rank;
}

// Turns each count into the place in the tile of the first of those keys.
GROUP_FUNCTION void place_teams(Group group) {
  const uint first_digit = item_in_group * OWN_DIGITS;
  uint place = 0u;
  for (uint i = 0u; i < OWN_DIGITS * TEAMS; ++i) place += COUNT(i % TEAMS, first_digit + i / TEAMS);
  place = sum_before(group, place);
  for (uint i = 0u; i < OWN_DIGITS * TEAMS; ++i) {
    const uint count = COUNT(i % TEAMS, first_digit + i / TEAMS);
    COUNT(i % TEAMS, first_digit + i / TEAMS) = place;
    place += count;
  }
}

#define DIGIT_OF(key) (((key) >> args.shift) & args.mask)
// An item's elements: where it reads them, which it writes of the ordered tile, and where those go.
#define SOURCE(i) min(first + 32u * (i), args.count - 1u)
#define NEW_PLACE(i) ((i) * GROUP_SIZE + item_in_group)
#define TARGET(i) (SHARED(shifts)[DIGIT_OF(words[i])] + NEW_PLACE(i))

#if LONG_KEYS
#define Key Uint2
#else
#define Key uint
#endif

KERNEL(SortArgs, READS(uint, keys) READS(uint, payloads) READS(uint, table) WRITES(Key, sorted_keys)
                     WRITES(uint, sorted_payloads)) {
  JOIN(group, args.tiles);
  const uint team = item_in_group / 32u;
  const uint first = group_number * TILE + team * 32u * SORT_ELEMENTS + item_in_group % 32u;
  const uint in_tile = min(args.count - group_number * TILE, TILE);

  // Keys beyond the end have the last digit, so they stay last.
  uint own[SORT_ELEMENTS];
  REPEAT(i, 0, SORT_ELEMENTS) {
    const uint index = first + 32u * i;
    own[i] = index < args.count ? keys[index * args.key_words + args.word] : 0xFFFFFFFFu;
    SHARED(tile)[NEW_PLACE(i)] = 0u;
  }
  wait_for_group();
  uint places[SORT_ELEMENTS];
  REPEAT(i, 0, SORT_ELEMENTS) places[i] = rank_in_team(group, DIGIT_OF(own[i]));
  wait_for_group();
  place_teams(group);
  for (uint digit = item_in_group * OWN_DIGITS; digit < (item_in_group + 1u) * OWN_DIGITS; ++digit)
    SHARED(shifts)[digit] = table[digit * args.tiles + group_number] - COUNT(0u, digit);
  wait_for_group();
  REPEAT(i, 0, SORT_ELEMENTS) places[i] += COUNT(team, DIGIT_OF(own[i]));
  wait_for_group();

  REPEAT(i, 0, SORT_ELEMENTS) SHARED(tile)[places[i]] = own[i];
  wait_for_group();
  uint words[SORT_ELEMENTS];
  REPEAT(i, 0, SORT_ELEMENTS) words[i] = SHARED(tile)[NEW_PLACE(i)];
  wait_for_group();

#if LONG_KEYS
  // The word without the digit follows, so that a key is written whole.
  REPEAT(i, 0, SORT_ELEMENTS) SHARED(tile)[places[i]] = keys[2u * SOURCE(i) + 1u - args.word];
  wait_for_group();
  REPEAT(i, 0, SORT_ELEMENTS) {
    const uint other = SHARED(tile)[NEW_PLACE(i)];
    if (NEW_PLACE(i) < in_tile)
      sorted_keys[TARGET(i)] = args.word == 0u ? uvec2(words[i], other) : uvec2(other, words[i]);
  }
  wait_for_group();
#endif

  REPEAT(i, 0, SORT_ELEMENTS) SHARED(tile)[places[i]] = payloads[SOURCE(i)];
  wait_for_group();
  REPEAT(i, 0, SORT_ELEMENTS) {
    if (NEW_PLACE(i) < in_tile) {
      sorted_payloads[TARGET(i)] = SHARED(tile)[NEW_PLACE(i)];
#if !LONG_KEYS
      sorted_keys[TARGET(i)] = words[i];
#endif
    }
  }
}
