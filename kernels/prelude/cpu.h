// The kernel dialect as C++: one call of a kernel runs a vector of consecutive items.
#pragma once

#include <atomic>
#include <cstdint>

#include "prelude/cpp.h"
#include "prelude/lanes.h"

#define LANES half_count

#define load(buffer, first) load_lanes((buffer) + (first), item.live)
#define load_padded(buffer, first) load_all((buffer) + (first))
#define store(buffer, first, value) store_lanes((buffer) + (first), item.live, value)
#define scatter(buffer, index, value) scatter_lanes(buffer, index, item.live, value)
#define atomic_add(buffer, index, count) add_lanes(buffer, index, item.live, count)
#define atomic_raise(buffer, index, value, enabled) \
  raise_lanes(buffer, index, value, (enabled) && item.live_lanes())
#define atomic_add64(buffer, index, value, enabled) \
  add_lanes(buffer, index, value, (enabled) && item.live_lanes())
#define atomic_or64(buffer, index, bits, enabled) \
  or_lanes(buffer, index, bits, (enabled) && item.live_lanes())

namespace spindrift::HWY_NAMESPACE {

// The items of one call: `live` of them, from `x` on. Only the end of a row has idle lanes.
struct Item {
  uint x, y, z, live;

  [[nodiscard]] HWY_INLINE Bool live_lanes() const {
    return as_int(each_lane(0)) < static_cast<int>(live);
  }
};

// Idle lanes repeat the first item, so that what they gather is there.
FUNCTION Uint each_item(Item item) { return select(item.live_lanes(), each_lane(item.x), item.x); }

template <class T>
struct Four {
  T x, y, z, w;
};

using float4 = Four<float>;
using uint4 = Four<uint>;
using uint64 = std::uint64_t;
using Float4 = Four<Float>;
using Uint4 = Four<Uint>;

struct Uint2 {
  Uint x, y;
};

FUNCTION Float4 vec4(Float x, Float y, Float z, Float w) { return {x, y, z, w}; }
FUNCTION Uint2 uvec2(Uint x, Uint y) { return {x, y}; }
FUNCTION Uint4 uvec4(Uint x, Uint y, Uint z, Uint w) { return {x, y, z, w}; }

template <class T>
FUNCTION Lanes<T> load_all(const T* from) {
  return {hn::LoadU(Tag<T>(), from), hn::LoadU(Tag<T>(), from + half_count)};
}

template <class T>
FUNCTION Four<Lanes<T>> load_all(const Four<T>* from) {
  Four<Lanes<T>> value{};
  auto& [x, y, z, w] = value;
  hn::LoadInterleaved4(Tag<T>(), &from[0].x, x.low, y.low, z.low, w.low);
  hn::LoadInterleaved4(Tag<T>(), &from[half_count].x, x.high, y.high, z.high, w.high);
  return value;
}

template <class T>
FUNCTION void store_all(T* to, Lanes<T> value) {
  hn::StoreU(value.low, Tag<T>(), to);
  hn::StoreU(value.high, Tag<T>(), to + half_count);
}

template <class T>
FUNCTION void store_all(Four<T>* to, Four<Lanes<T>> value) {
  const auto& [x, y, z, w] = value;
  hn::StoreInterleaved4(x.low, y.low, z.low, w.low, Tag<T>(), &to[0].x);
  hn::StoreInterleaved4(x.high, y.high, z.high, w.high, Tag<T>(), &to[half_count].x);
}

// Not memcpy: around a call, even one that is seldom made, every vector is kept on the stack.
template <class Element>
FUNCTION void copy_live(const Element* from, uint live, Element* to) {
  for (uint i = 0; i < lane_count; ++i) {
    if (i < live) to[i] = from[i];
  }
}

// Whether a vector of these can be loaded and stored under a mask, even at the end of a page.
template <class Element>
constexpr bool is_maskable = !HWY_MEM_OPS_MIGHT_FAULT && sizeof(Element) == sizeof(uint);

// Which lanes of a half are live.
template <class T>
FUNCTION auto live_in(uint half, uint live) {
  return hn::RebindMask(Tag<T>(),
                        hn::Lt(hn::Iota(Tag<int>(), half * half_count), hn::Set(Tag<int>(), live)));
}

template <class Element>
FUNCTION auto load_lanes(const Element* from, uint live) {
  if (HWY_LIKELY(live == lane_count)) return load_all(from);
  if constexpr (is_maskable<Element>) {
    return Lanes<Element>(
        hn::MaskedLoad(live_in<Element>(0, live), Tag<Element>(), from),
        hn::MaskedLoad(live_in<Element>(1, live), Tag<Element>(), from + half_count));
  }
  Element padded[lane_count] = {};
  copy_live(from, live, padded);
  return load_all(padded);
}

template <class Element, class Value>
FUNCTION void store_lanes(Element* to, uint live, Value value) {
  if (HWY_LIKELY(live == lane_count)) return store_all(to, value);
  if constexpr (is_maskable<Element>) {
    const Lanes<Element> lanes = value;
    hn::BlendedStore(lanes.low, live_in<Element>(0, live), Tag<Element>(), to);
    hn::BlendedStore(lanes.high, live_in<Element>(1, live), Tag<Element>(), to + half_count);
    return;
  }
  Element padded[lane_count];
  store_all(padded, value);
  copy_live(padded, live, to);
}

FUNCTION Uint gather(const uint* buffer, Uint index) {
  const Int at = as_int(index);
  return {hn::GatherIndex(Tag<uint>(), buffer, at.low),
          hn::GatherIndex(Tag<uint>(), buffer, at.high)};
}

// A vector's lanes as an array, for the work that x86 and Arm can only do one lane at a time.
struct Spilled {
  uint lane[lane_count] = {};

  Spilled() = default;
  HWY_INLINE explicit Spilled(Uint value) { store_all(lane, value); }
  HWY_INLINE explicit Spilled(Bool condition) : Spilled(select(condition, 1u, 0u)) {}
  [[nodiscard]] HWY_INLINE Uint vector() const { return load_all(lane); }
};

template <class T>
FUNCTION Four<Lanes<T>> gather(const Four<T>* buffer, Uint index) {
  const Spilled at(index);
  Four<T> elements[lane_count];
  for (uint i = 0; i < lane_count; ++i) elements[i] = buffer[at.lane[i]];
  return load_all(elements);
}

template <class Element, class Value>
FUNCTION void scatter_lanes(Element* buffer, Uint index, uint live, Value value) {
  const Spilled at(index);
  Element elements[lane_count];
  store_all(elements, value);
  for (uint i = 0; i < live; ++i) buffer[at.lane[i]] = elements[i];
}

FUNCTION Uint add_lanes(uint* buffer, Uint index, uint live, Uint count) {
  const Spilled at(index);
  Spilled sums(count);
  for (uint i = 0; i < live; ++i) {
    sums.lane[i] =
        std::atomic_ref(buffer[at.lane[i]]).fetch_add(sums.lane[i], std::memory_order_relaxed);
  }
  return sums.vector();
}

FUNCTION void raise_lanes(uint* buffer, Uint index, Uint value, Bool enabled) {
  if (!any_lane(enabled)) return;
  const Spilled at(index);
  const Spilled values(select(enabled, value, Uint(0u)));
  for (uint i = 0; i < lane_count; ++i) {
    if (values.lane[i] == 0) continue;
    const std::atomic_ref word(buffer[at.lane[i]]);
    uint old = word;
    while (old < values.lane[i] &&
           !word.compare_exchange_weak(old, values.lane[i], std::memory_order_relaxed)) {
    }
  }
}

FUNCTION Uint2 add_lanes(uint64* buffer, Uint index, Uint2 value, Bool enabled) {
  const Spilled at(select(enabled, index, Uint(0u)));
  const Spilled low(value.x);
  const Spilled high(value.y);
  const Spilled on(enabled);
  // A locked add holds up the ones behind it, so ask for all the cache lines first.
  for (const uint word : at.lane) __builtin_prefetch(buffer + word, 1);
  Spilled old_low;
  Spilled old_high;
  for (uint i = 0; i < lane_count; ++i) {
    if (on.lane[i] == 0) continue;
    const uint64 old =
        std::atomic_ref(buffer[at.lane[i]])
            .fetch_add(uint64{high.lane[i]} << 32 | low.lane[i], std::memory_order_relaxed);
    old_low.lane[i] = static_cast<uint>(old);
    old_high.lane[i] = static_cast<uint>(old >> 32);
  }
  return {old_low.vector(), old_high.vector()};
}

FUNCTION void or_lanes(uint64* buffer, Uint index, uint bits, Bool enabled) {
  if (HWY_LIKELY(!any_lane(enabled))) return;
  const Spilled at(index);
  const Spilled on(enabled);
  for (uint i = 0; i < lane_count; ++i) {
    if (on.lane[i] == 0) continue;
    std::atomic_ref(buffer[at.lane[i]]).fetch_or(bits, std::memory_order_relaxed);
  }
}

}  // namespace spindrift::HWY_NAMESPACE
