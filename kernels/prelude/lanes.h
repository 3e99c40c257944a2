// Float, Int, Uint and Bool as Highway vectors that read like scalars.
//
// Each is two vectors. Noise is a long chain of dependent steps, so a second chain keeps the
// processor busy, and the two share all the scalar work around them.
#pragma once

#include <hwy/highway.h>

#include "prelude/host.h"

#define FUNCTION static HWY_INLINE

// NOLINTBEGIN(bugprone-macro-parentheses): the operands are plain names.
#define UNARY(function, a) {function(a.low), function(a.high)}
#define BINARY(function, a, b) {function(a.low, b.low), function(a.high, b.high)}
#define TERNARY(function, a, b, c) {function(a.low, b.low, c.low), function(a.high, b.high, c.high)}
// NOLINTEND(bugprone-macro-parentheses)

// This is compiled once for each instruction set, so the linker must never merge two copies.
namespace spindrift::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Half = hn::Vec<Tag<T>>;

constexpr uint half_count = hn::MaxLanes(Tag<float>());
constexpr uint lane_count = 2 * half_count;

struct Bool {
  hn::Mask<Tag<float>> low, high;

  Bool() = default;
  template <class Mask>
  HWY_INLINE Bool(Mask first, Mask second)
      : low(hn::RebindMask(Tag<float>(), first)), high(hn::RebindMask(Tag<float>(), second)) {}

  HWY_INLINE friend Bool operator&&(Bool a, Bool b) { return BINARY(hn::And, a, b); }
  HWY_INLINE friend Bool operator||(Bool a, Bool b) { return BINARY(hn::Or, a, b); }
  HWY_INLINE friend Bool operator!(Bool a) { return UNARY(hn::Not, a); }
};

template <class T>
struct Lanes {
  Half<T> low, high;

  Lanes() = default;
  HWY_INLINE Lanes(Half<T> first, Half<T> second) : low(first), high(second) {}
  HWY_INLINE Lanes(T uniform) : low(hn::Set(Tag<T>(), uniform)), high(low) {}

  HWY_INLINE friend Lanes operator+(Lanes a, Lanes b) { return BINARY(hn::Add, a, b); }
  HWY_INLINE friend Lanes operator-(Lanes a, Lanes b) { return BINARY(hn::Sub, a, b); }
  HWY_INLINE friend Lanes operator*(Lanes a, Lanes b) { return BINARY(hn::Mul, a, b); }
  // Unlike Highway's flip of the sign bit, the compiler can merge this into a multiply-add.
  HWY_INLINE friend Lanes operator-(Lanes a) { return a * T(-1); }
  HWY_INLINE friend Lanes operator&(Lanes a, Lanes b) { return BINARY(hn::And, a, b); }
  HWY_INLINE friend Lanes operator|(Lanes a, Lanes b) { return BINARY(hn::Or, a, b); }
  HWY_INLINE friend Lanes operator^(Lanes a, Lanes b) { return BINARY(hn::Xor, a, b); }
  HWY_INLINE friend Lanes operator<<(Lanes a, Lanes bits) { return BINARY(hn::Shl, a, bits); }
  HWY_INLINE friend Lanes operator>>(Lanes a, Lanes bits) { return BINARY(hn::Shr, a, bits); }
  HWY_INLINE friend Lanes operator<<(Lanes a, int bits) {
    return {hn::ShiftLeftSame(a.low, bits), hn::ShiftLeftSame(a.high, bits)};
  }
  HWY_INLINE friend Lanes operator>>(Lanes a, int bits) {
    return {hn::ShiftRightSame(a.low, bits), hn::ShiftRightSame(a.high, bits)};
  }

  HWY_INLINE friend Bool operator==(Lanes a, Lanes b) { return BINARY(hn::Eq, a, b); }
  HWY_INLINE friend Bool operator!=(Lanes a, Lanes b) { return !(a == b); }
  HWY_INLINE friend Bool operator<(Lanes a, Lanes b) { return BINARY(hn::Lt, a, b); }
  HWY_INLINE friend Bool operator>(Lanes a, Lanes b) { return b < a; }
  HWY_INLINE friend Bool operator>=(Lanes a, Lanes b) { return BINARY(hn::Ge, a, b); }
};

using Float = Lanes<float>;
using Int = Lanes<int>;
using Uint = Lanes<uint>;

FUNCTION Float fma(Float a, Float b, Float c) { return TERNARY(hn::MulAdd, a, b, c); }
FUNCTION Float min(Float a, Float b) { return BINARY(hn::Min, a, b); }
FUNCTION Float max(Float a, Float b) { return BINARY(hn::Max, a, b); }
FUNCTION Float above_zero(Float at_most_one) { return max(at_most_one, 0.0f); }
FUNCTION Float abs(Float value) { return UNARY(hn::Abs, value); }
FUNCTION Float floor(Float value) { return UNARY(hn::Floor, value); }

// The steps that take more than one call of Highway, for one half.
namespace half {

template <class To, class From>
FUNCTION Half<To> same_bits(From value) {
  return hn::BitCast(Tag<To>(), value);
}

FUNCTION Half<float> to_float(Half<int> value) { return hn::ConvertTo(Tag<float>(), value); }

FUNCTION Half<int> to_int(Half<float> value) {
#if HWY_ARCH_X86
  // Highway's conversion spends four more instructions on values that are out of range.
  using Native = int __attribute__((vector_size(sizeof value)));
  return __builtin_bit_cast(Half<int>, __builtin_convertvector(value.raw, Native));
#else
  return hn::ConvertTo(Tag<int>(), value);
#endif
}

FUNCTION Half<uint> mul_hi(Half<uint> a, Half<uint> b) {
  const auto even = same_bits<uint>(hn::MulEven(a, b));
  const auto odd = same_bits<uint>(hn::MulEven(hn::DupOdd(a), hn::DupOdd(b)));
  return hn::OddEven(odd, hn::DupOdd(even));
}

template <class Value>
FUNCTION Value select(hn::Mask<Tag<float>> condition, Value a, Value b) {
  return hn::IfThenElse(hn::RebindMask(hn::DFromV<Value>(), condition), a, b);
}

FUNCTION Half<float> from_lane(Half<float> value, Half<uint> lane) {
  return hn::TableLookupLanes(value, hn::IndicesFromVec(Tag<float>(), same_bits<int>(lane)));
}

}  // namespace half

FUNCTION Float to_float(Int value) { return UNARY(half::to_float, value); }
FUNCTION Int to_int(Float value) { return UNARY(half::to_int, value); }
FUNCTION Float as_float(Uint bits) { return UNARY(half::same_bits<float>, bits); }
FUNCTION Int as_int(Uint bits) { return UNARY(half::same_bits<int>, bits); }
FUNCTION Uint as_uint(Int value) { return UNARY(half::same_bits<uint>, value); }
FUNCTION Uint as_uint(Float value) { return UNARY(half::same_bits<uint>, value); }
FUNCTION Uint mul_hi(Uint a, Uint b) { return BINARY(half::mul_hi, a, b); }

FUNCTION Float select(Bool test, Float a, Float b) { return TERNARY(half::select, test, a, b); }
FUNCTION Float select(Bool test, float a, float b) { return select(test, Float(a), Float(b)); }
FUNCTION Uint select(Bool test, Uint a, Uint b) { return TERNARY(half::select, test, a, b); }
FUNCTION Uint select(Bool test, uint a, uint b) { return select(test, Uint(a), Uint(b)); }

FUNCTION bool any_lane(Bool test) {
  return !hn::AllFalse(Tag<float>(), hn::Or(test.low, test.high));
}
FUNCTION Uint each_lane(uint first) {
  return Uint(hn::Iota(Tag<uint>(), 0), hn::Iota(Tag<uint>(), half_count)) + first;
}
// Only from the lanes of one half.
FUNCTION Float from_lane(Float value, Uint lane) {
  return {half::from_lane(value.low, lane.low), half::from_lane(value.low, lane.high)};
}

#include "prelude/float3.h"

}  // namespace spindrift::HWY_NAMESPACE
