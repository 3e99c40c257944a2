// The kernel dialect over the compiler's own vectors, for kernels that the CPU builds at run time.
//
// Highway's headers need not be on a user's machine, and reading them would take longer than the
// rest of the build.

#include "prelude/cpp.h"
#include "prelude/host.h"
#include "prelude/run_time.h"

#define FUNCTION static inline
#define STEP inline __attribute__((always_inline, artificial))

// EACH_QUAD lists something for the first of each four lanes.
#if defined(__AVX512F__)
#define LANES 16
#define EACH_QUAD(of) of(0), of(4), of(8), of(12)
#elif defined(__AVX2__)
#define LANES 8
#define EACH_QUAD(of) of(0), of(4)
#else
#define LANES 4
#define EACH_QUAD(of) of(0)
#endif
#define EACH_LANE(i) for (uint i = 0; i < LANES; ++i)

typedef int Mask __attribute__((vector_size(4 * LANES)));

struct Bool {
  Mask raw;

  STEP Bool(bool all) : raw(Mask{} - all) {}
  STEP Bool(Mask lanes) : raw(lanes) {}
  STEP friend Bool operator&&(Bool a, Bool b) { return a.raw & b.raw; }
  STEP friend Bool operator||(Bool a, Bool b) { return a.raw | b.raw; }
  STEP friend Bool operator!(Bool a) { return ~a.raw; }
};

#define OPERATOR(Result, sign) \
  STEP friend Result operator sign(Lanes a, Lanes b) { return a.raw sign b.raw; }

template <class T>
struct VectorOf {
  typedef T Type __attribute__((vector_size(4 * LANES)));
};

template <class T>
struct Lanes {
  using Raw = typename VectorOf<T>::Type;
  Raw raw;

  Lanes() = default;
  STEP Lanes(T all) : raw(all - Raw{}) {}
  STEP Lanes(Raw lanes) : raw(lanes) {}
  STEP friend Lanes operator-(Lanes a) { return -a.raw; }
  // clang-format off
  OPERATOR(Lanes, +) OPERATOR(Lanes, -) OPERATOR(Lanes, *) OPERATOR(Lanes, /) OPERATOR(Lanes, &)
  OPERATOR(Lanes, |) OPERATOR(Lanes, ^) OPERATOR(Lanes, <<) OPERATOR(Lanes, >>) OPERATOR(Bool, ==)
  OPERATOR(Bool, !=) OPERATOR(Bool, <) OPERATOR(Bool, >) OPERATOR(Bool, <=) OPERATOR(Bool, >=)
  // clang-format on
};

using Float = Lanes<float>;
using Int = Lanes<int>;
using Uint = Lanes<uint>;

STEP Float to_float(Int value) { return __builtin_convertvector(value.raw, Float::Raw); }
STEP Int to_int(Float value) { return __builtin_convertvector(value.raw, Int::Raw); }
STEP Float as_float(Uint bits) { return (Float::Raw)bits.raw; }
STEP Int as_int(Uint bits) { return (Int::Raw)bits.raw; }
STEP Uint as_uint(Int value) { return (Uint::Raw)value.raw; }
STEP Uint as_uint(Float value) { return (Uint::Raw)value.raw; }

STEP Float select(Bool test, Float a, Float b) { return test.raw < 0 ? a.raw : b.raw; }
STEP Uint select(Bool test, Uint a, Uint b) { return test.raw < 0 ? a.raw : b.raw; }
STEP Float select(Bool test, float a, float b) { return select(test, Float(a), Float(b)); }
STEP Uint select(Bool test, uint a, uint b) { return select(test, Uint(a), Uint(b)); }

// Where the compiler has no name for the instruction, it is left to find it from a loop.
#if LANES == 16 && __has_builtin(__builtin_ia32_ptestmd512)
STEP Float fma(Float a, Float b, Float c) {
  return __builtin_ia32_vfmaddps512_mask(a.raw, b.raw, c.raw, -1, 4);
}
STEP Float floor(Float x) { return __builtin_ia32_rndscaleps_mask(x.raw, 9, x.raw, -1, 4); }
STEP Float round_even(Float x) { return __builtin_ia32_rndscaleps_mask(x.raw, 8, x.raw, -1, 4); }
STEP Float exact_root(Float x) { return __builtin_ia32_sqrtps512_mask(x.raw, x.raw, -1, 4); }
STEP bool any_lane(Bool test) { return __builtin_ia32_ptestmd512(test.raw, test.raw, -1) != 0; }
#elif LANES == 8 && defined(__FMA__) && __has_builtin(__builtin_ia32_vfmaddps256)
STEP Float fma(Float a, Float b, Float c) {
  return __builtin_ia32_vfmaddps256(a.raw, b.raw, c.raw);
}
STEP Float floor(Float x) { return __builtin_ia32_roundps256(x.raw, 9); }
STEP Float round_even(Float x) { return __builtin_ia32_roundps256(x.raw, 8); }
STEP Float exact_root(Float x) { return __builtin_ia32_sqrtps256(x.raw); }
STEP bool any_lane(Bool test) { return __builtin_ia32_movmskps256((Float::Raw)test.raw) != 0; }
#else
#define LANE_BY_LANE(name, of)            \
  STEP Float name(Float x) {              \
    EACH_LANE(i) x.raw[i] = of(x.raw[i]); \
    return x;                             \
  }
LANE_BY_LANE(floor, __builtin_floorf)
LANE_BY_LANE(round_even, __builtin_rintf)
LANE_BY_LANE(exact_root, __builtin_sqrtf)

STEP Float fma(Float a, Float b, Float c) {
  EACH_LANE(i) c.raw[i] = __builtin_fmaf(a.raw[i], b.raw[i], c.raw[i]);
  return c;
}
STEP bool any_lane(Bool test) {
  int any = 0;
  EACH_LANE(i) any |= test.raw[i];
  return any != 0;
}
#endif

STEP Float min(Float a, Float b) { return b.raw < a.raw ? b.raw : a.raw; }
STEP Float max(Float a, Float b) { return a.raw < b.raw ? b.raw : a.raw; }
STEP Float abs(Float x) { return as_float(as_uint(x) & 0x7FFFFFFFu); }
STEP Float above_zero(Float at_most_one) { return max(at_most_one, 0.0f); }

STEP Uint mul_hi(Uint a, Uint b) {
  EACH_LANE(i) a.raw[i] = 1ULL * a.raw[i] * b.raw[i] >> 32;
  return a;
}

#define IN_ORDER(i) i, i + 1, i + 2, i + 3
STEP Uint each_lane(uint first) { return Uint::Raw{EACH_QUAD(IN_ORDER)} + first; }
// Idle lanes repeat the first item, so that what they gather is there.
STEP Uint each_item(Item item) {
  return select(each_lane(0) < item.live, each_lane(item.x), item.x);
}

STEP Float from_lane(Float value, Uint lane) {
#ifdef __clang__
  Float found;
  EACH_LANE(i) found.raw[i] = value.raw[lane.raw[i] % LANES];
  return found;
#else
  return __builtin_shuffle(value.raw, lane.raw);
#endif
}

template <class T>
struct Four {
  T x, y, z, w;
};
using float4 = Four<float>;
using Float4 = Four<Float>;
STEP Float4 vec4(Float x, Float y, Float z, Float w) { return {x, y, z, w}; }

#include "prelude/float3.h"

template <class T>
STEP Lanes<T> gather(const T* buffer, Uint index) {
  Lanes<T> found;
  EACH_LANE(i) found.raw[i] = buffer[index.raw[i]];
  return found;
}

// Of each four lanes in all four vectors.
STEP Float4 transposed(Float4 rows) {
#define LOW_PAIRS(i) i, LANES + i, i + 1, LANES + i + 1
#define HIGH_PAIRS(i) LOW_PAIRS(i + 2)
#define MINGLED(a, b, pairs) __builtin_shufflevector(a.raw, b.raw, EACH_QUAD(pairs))
  REPEAT(round, 0, 2) {
    rows = {MINGLED(rows.x, rows.z, LOW_PAIRS), MINGLED(rows.x, rows.z, HIGH_PAIRS),
            MINGLED(rows.y, rows.w, LOW_PAIRS), MINGLED(rows.y, rows.w, HIGH_PAIRS)};
  }
  return rows;
}

typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));

// The element of the `nth` lane in each four.
STEP Float row_of(const Quad* buffer, Uint index, int nth) {
#define TWO_QUADS(i) \
  __builtin_shufflevector(buffer[index.raw[i]], buffer[index.raw[i + 4]], IN_ORDER(0), IN_ORDER(4))
#if LANES == 16
  return __builtin_shufflevector(TWO_QUADS(nth), TWO_QUADS(nth + 8), EACH_QUAD(IN_ORDER));
#elif LANES == 8
  return TWO_QUADS(nth);
#else
  return Float::Raw(buffer[index.raw[nth]]);
#endif
}

FUNCTION Float4 gather(const float4* buffer, Uint index) {
  const Quad* quads = (const Quad*)buffer;
  return transposed({row_of(quads, index, 0), row_of(quads, index, 1), row_of(quads, index, 2),
                     row_of(quads, index, 3)});
}

template <class T>
STEP void scatter_lanes(T* buffer, Uint index, uint live, Lanes<T> value) {
  for (uint i = 0; i < live; ++i) buffer[index.raw[i]] = value.raw[i];
}

STEP void scatter_lanes(float4* buffer, Uint index, uint live, Float4 value) {
  const Float4 rows = transposed(value);
  for (uint i = 0; i < live; ++i)
    ((Quad*)buffer)[index.raw[i]] = ((const Quad*)&rows)[i % 4 * (LANES / 4) + i / 4];
}

template <class Element>
STEP auto load_lanes(const Element* first, Item item) {
  decltype(gather(first, Uint())) found;
  if (sizeof(Element) > 4 || item.live < LANES) return gather(first, each_item(item) - item.x);
  __builtin_memcpy(&found, first, sizeof found);
  return found;
}

template <class Element, class Value>
STEP void store_lanes(Element* first, uint live, Value value) {
  if (sizeof(Element) > 4 || live < LANES) return scatter_lanes(first, each_lane(0), live, value);
  __builtin_memcpy(first, &value, sizeof value);
}

#define load(buffer, first) load_lanes((buffer) + (first), item)
#define store(buffer, first, value) store_lanes((buffer) + (first), item.live, value)
#define scatter(buffer, index, value) scatter_lanes(buffer, index, item.live, value)
