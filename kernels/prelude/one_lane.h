// The kernel dialect as plain C++, one item at a time. It includes no library's header.
#pragma once

#include "prelude/cpp.h"
#include "prelude/host.h"

using Float = float;
using Int = int;
using Uint = uint;

struct float4 {
  float x, y, z, w;
};
struct uint4 {
  uint x, y, z, w;
};
using Float4 = float4;

// So that tables can be made at compile time. Users' kernels are built as C++17, which is too old.
#if __cplusplus > 202002L
#define FUNCTION static constexpr
#else
#define FUNCTION static inline
#endif
#define LANES 1

// As the vectors of the same processor round.
FUNCTION float fma(float a, float b, float c) {
#if defined(__FMA__) || defined(__ARM_FEATURE_FMA)
  return __builtin_fmaf(a, b, c);
#else
  return a * b + c;
#endif
}
FUNCTION float floor(float x) { return __builtin_floorf(x); }
FUNCTION float abs(float x) { return __builtin_fabsf(x); }
FUNCTION float min(float a, float b) { return b < a ? b : a; }
FUNCTION float max(float a, float b) { return a < b ? b : a; }
FUNCTION float above_zero(float at_most_one) { return (at_most_one + abs(at_most_one)) * 0.5f; }
FUNCTION float4 vec4(float x, float y, float z, float w) { return {x, y, z, w}; }

FUNCTION float to_float(int value) { return static_cast<float>(value); }
FUNCTION int to_int(float value) { return static_cast<int>(value); }
FUNCTION float as_float(uint bits) { return __builtin_bit_cast(float, bits); }
FUNCTION int as_int(uint bits) { return static_cast<int>(bits); }
FUNCTION uint as_uint(int value) { return static_cast<uint>(value); }
FUNCTION uint as_uint(float value) { return __builtin_bit_cast(uint, value); }
FUNCTION uint mul_hi(uint a, uint b) { return static_cast<uint>(1ULL * a * b >> 32); }

// A mask, since a branch on it would be mispredicted.
struct Bool {
  uint mask;

  constexpr Bool(bool test) : mask(0u - test) {}
  friend constexpr Bool operator&&(Bool a, Bool b) { return with(a.mask & b.mask); }
  friend constexpr Bool operator||(Bool a, Bool b) { return with(a.mask | b.mask); }
  friend constexpr Bool operator!(Bool a) { return with(~a.mask); }

  static constexpr Bool with(uint bits) {
    Bool result = false;
    result.mask = bits;
    return result;
  }
};

FUNCTION uint select(Bool test, uint a, uint b) { return b ^ ((a ^ b) & test.mask); }
FUNCTION float select(Bool test, float a, float b) {
  return as_float(select(test, as_uint(a), as_uint(b)));
}
FUNCTION bool any_lane(Bool test) { return test.mask != 0; }
#define each_lane(first) (first)
#define from_lane(value, lane) (value)

// NOLINTBEGIN(bugprone-macro-parentheses): a buffer is a plain name.
#define load(buffer, first) buffer[first]
#define load_padded load
#define gather load
#define store(buffer, first, value) buffer[first] = value
// NOLINTEND(bugprone-macro-parentheses)

#include "prelude/float3.h"
