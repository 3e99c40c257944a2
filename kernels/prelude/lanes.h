// Float, Int, Uint and Bool as Highway vectors that read like scalars.
#pragma once

#include <hwy/highway.h>

#include "prelude/host.h"

#define FUNCTION static HWY_INLINE

// This is compiled once for each instruction set, so the linker must never merge two copies.
namespace spindrift::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;

constexpr uint lane_count = hn::MaxLanes(Tag<float>());

struct Bool {
  hn::Mask<Tag<float>> mask;

  template <class Mask>
  HWY_INLINE static Bool from(Mask any) {
    return {hn::RebindMask(Tag<float>(), any)};
  }
  HWY_INLINE friend Bool operator&&(Bool a, Bool b) { return {hn::And(a.mask, b.mask)}; }
  HWY_INLINE friend Bool operator||(Bool a, Bool b) { return {hn::Or(a.mask, b.mask)}; }
  HWY_INLINE friend Bool operator!(Bool a) { return {hn::Not(a.mask)}; }
};

template <class T>
struct Lanes {
  hn::Vec<Tag<T>> raw;

  Lanes() = default;
  HWY_INLINE Lanes(hn::Vec<Tag<T>> vector) : raw(vector) {}
  HWY_INLINE Lanes(T uniform) : raw(hn::Set(Tag<T>(), uniform)) {}

  HWY_INLINE friend Lanes operator+(Lanes a, Lanes b) { return hn::Add(a.raw, b.raw); }
  HWY_INLINE friend Lanes operator-(Lanes a, Lanes b) { return hn::Sub(a.raw, b.raw); }
  HWY_INLINE friend Lanes operator*(Lanes a, Lanes b) { return hn::Mul(a.raw, b.raw); }
  // Unlike Highway's flip of the sign bit, the compiler can merge this into a multiply-add.
  HWY_INLINE friend Lanes operator-(Lanes a) { return a * T(-1); }
  HWY_INLINE friend Lanes operator&(Lanes a, Lanes b) { return hn::And(a.raw, b.raw); }
  HWY_INLINE friend Lanes operator|(Lanes a, Lanes b) { return hn::Or(a.raw, b.raw); }
  HWY_INLINE friend Lanes operator^(Lanes a, Lanes b) { return hn::Xor(a.raw, b.raw); }
  HWY_INLINE friend Lanes operator<<(Lanes a, Lanes bits) { return hn::Shl(a.raw, bits.raw); }
  HWY_INLINE friend Lanes operator<<(Lanes a, int bits) { return hn::ShiftLeftSame(a.raw, bits); }
  HWY_INLINE friend Lanes operator>>(Lanes a, int bits) { return hn::ShiftRightSame(a.raw, bits); }

  HWY_INLINE friend Bool operator==(Lanes a, Lanes b) { return Bool::from(hn::Eq(a.raw, b.raw)); }
  HWY_INLINE friend Bool operator!=(Lanes a, Lanes b) { return !(a == b); }
  HWY_INLINE friend Bool operator<(Lanes a, Lanes b) { return Bool::from(hn::Lt(a.raw, b.raw)); }
  HWY_INLINE friend Bool operator>(Lanes a, Lanes b) { return b < a; }
  HWY_INLINE friend Bool operator>=(Lanes a, Lanes b) { return Bool::from(hn::Ge(a.raw, b.raw)); }
};

using Float = Lanes<float>;
using Int = Lanes<int>;
using Uint = Lanes<uint>;

FUNCTION Float fma(Float a, Float b, Float c) { return hn::MulAdd(a.raw, b.raw, c.raw); }
FUNCTION Float min(Float a, Float b) { return hn::Min(a.raw, b.raw); }
FUNCTION Float max(Float a, Float b) { return hn::Max(a.raw, b.raw); }
FUNCTION Float above_zero(Float at_most_one) { return max(at_most_one, 0.0f); }
FUNCTION Float abs(Float value) { return hn::Abs(value.raw); }
FUNCTION Float floor(Float value) { return hn::Floor(value.raw); }

FUNCTION Float to_float(Int value) { return hn::ConvertTo(Tag<float>(), value.raw); }
FUNCTION Int to_int(Float value) {
#if HWY_ARCH_X86
  // Highway's conversion spends four more instructions on values that are out of range.
  using Native = int __attribute__((vector_size(sizeof value)));
  return __builtin_bit_cast(hn::Vec<Tag<int>>, __builtin_convertvector(value.raw.raw, Native));
#else
  return hn::ConvertTo(Tag<int>(), value.raw);
#endif
}
FUNCTION Float as_float(Uint bits) { return hn::BitCast(Tag<float>(), bits.raw); }
FUNCTION Int as_int(Uint bits) { return hn::BitCast(Tag<int>(), bits.raw); }
FUNCTION Uint as_uint(Int value) { return hn::BitCast(Tag<uint>(), value.raw); }
FUNCTION Uint as_uint(Float value) { return hn::BitCast(Tag<uint>(), value.raw); }

FUNCTION Uint mul_hi(Uint a, Uint b) {
  const Tag<uint> tag;
  const auto even = hn::BitCast(tag, hn::MulEven(a.raw, b.raw));
  const auto odd = hn::BitCast(tag, hn::MulEven(hn::DupOdd(a.raw), hn::DupOdd(b.raw)));
  return hn::OddEven(odd, hn::DupOdd(even));
}

FUNCTION Float choose(Bool condition, Float a, Float b) {
  return hn::IfThenElse(condition.mask, a.raw, b.raw);
}
FUNCTION Float choose(Bool condition, float a, float b) {
  return choose(condition, Float(a), Float(b));
}
FUNCTION Uint choose(Bool condition, Uint a, Uint b) {
  return hn::IfThenElse(hn::RebindMask(Tag<uint>(), condition.mask), a.raw, b.raw);
}
FUNCTION Uint choose(Bool condition, uint a, uint b) { return choose(condition, Uint(a), Uint(b)); }

FUNCTION bool any_lane(Bool condition) { return !hn::AllFalse(Tag<float>(), condition.mask); }
FUNCTION Uint each_lane(uint first) { return Uint(hn::Iota(Tag<uint>(), 0)) + first; }
FUNCTION Float from_lane(Float value, Uint lane) {
  return hn::TableLookupLanes(value.raw, hn::IndicesFromVec(Tag<float>(), as_int(lane).raw));
}

#include "prelude/float3.h"

}  // namespace spindrift::HWY_NAMESPACE
