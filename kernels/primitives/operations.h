// The ways to reduce, for the GPUs and the host alike. None depends on the order of its elements.
#pragma once

#include "primitives/args.h"

// A float's bits, changed so that they order as the floats do, with -0 below 0.
FUNCTION uint in_float_order(uint bits) { return bits >= 0x80000000u ? ~bits : bits | 0x80000000u; }

FUNCTION uint identity_of(uint operation) {
  if (operation == REDUCE_MIN) return 0xFFFFFFFFu;
  if (operation == REDUCE_MIN_FLOAT) return 0x7F800000u;
  return operation == REDUCE_MAX_FLOAT ? 0xFF800000u : 0u;
}

FUNCTION uint combined(uint operation, uint a, uint b) {
  if (operation == REDUCE_SUM || operation == REDUCE_COUNT) return a + b;
  const bool floats = operation == REDUCE_MIN_FLOAT || operation == REDUCE_MAX_FLOAT;
  const bool lower = floats ? in_float_order(a) < in_float_order(b) : a < b;
  return lower == (operation == REDUCE_MIN || operation == REDUCE_MIN_FLOAT) ? a : b;
}
