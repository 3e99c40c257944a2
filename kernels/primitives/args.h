// What the host passes to the parallel primitives. Each group works on one tile of elements.
#pragma once

// A tile has this many elements for each item of its group.
#define SCAN_ELEMENTS 8u
#define SORT_ELEMENTS 16

#define DIGIT_BITS 8u
#define DIGITS 256u

// The ways to reduce, in the order of Reduce; and then one that compacting needs.
#define REDUCE_SUM 0u
#define REDUCE_MIN 1u
#define REDUCE_MAX 2u
#define REDUCE_MIN_FLOAT 3u
#define REDUCE_MAX_FLOAT 4u
#define REDUCE_COUNT 5u

STRUCT(TileArgs) {
  uint count, tiles;
  uint operation;  // Only primitives/reduce.h has a choice.
};

STRUCT(SortArgs) {
  uint count, tiles;
  uint key_words;          // 1 or 2.
  uint word, shift, mask;  // Where in a key this pass's digit is.
};
