// The kernel dialect as plain C++, one item at a time. Users' kernels are built over it at run
// time, so it includes nothing that would slow that down.

#define TARGET_CPU

#include "prelude/declarations.h"

using uint = unsigned int;

using Float = float;
using Int = int;
using Uint = uint;
using Bool = bool;

struct float4 {
  float x, y, z, w;
};
using Float4 = float4;

#define FUNCTION static inline
#define METHOD
#define CONSTANT static constexpr
#define TABLE(type, name, size) CONSTANT type name[size]
#define STRUCT(Name) struct Name
#define SELDOM(condition) __builtin_expect(condition, false)
#define LANES 1
#define REPEAT(i, from, to) _Pragma("GCC unroll 32") for (int i = from; i < to; ++i)
#define NO_UNROLL _Pragma("GCC unroll 1")

// Members are initialised in order, so each takes the next slot.
#define READS(type, name) const type* name = static_cast<const type*>(*slots++);
#define WRITES(type, name) type* name = static_cast<type*>(*slots++);
#define KERNEL(Args, buffers)                                                     \
  struct Item {                                                                   \
    const Args& args;                                                             \
    void* const* slots;                                                           \
    uint x, y, z;                                                                 \
    buffers inline void run() const;                                              \
  };                                                                              \
  extern "C" void entry(uint begin, uint end, uint y, uint z, const Args* given,  \
                        void* const* slots) {                                     \
    const Args args = *given;                                                     \
    for (Item item{args, slots, begin, y, z}; item.x < end; ++item.x) item.run(); \
  }                                                                               \
  void Item::run() const
#define CLAIM(item) const Item& item = *this

#define BUILT_IN_1(name) \
  FUNCTION float name(float x) { return __builtin_##name##f(x); }
#define BUILT_IN_2(name) \
  FUNCTION float name(float x, float y) { return __builtin_##name##f(x, y); }
// clang-format off
BUILT_IN_1(sin) BUILT_IN_1(cos) BUILT_IN_1(tan) BUILT_IN_1(asin) BUILT_IN_1(acos) BUILT_IN_1(atan)
BUILT_IN_1(tanh) BUILT_IN_1(exp) BUILT_IN_1(log) BUILT_IN_1(sqrt) BUILT_IN_1(floor) BUILT_IN_1(ceil)
BUILT_IN_2(atan2) BUILT_IN_2(pow)
    // clang-format on

    FUNCTION float fma(float a, float b, float c) {
  return __builtin_fmaf(a, b, c);
}
FUNCTION float abs(float x) { return __builtin_fabsf(x); }
FUNCTION float min(float a, float b) { return b < a ? b : a; }
FUNCTION float max(float a, float b) { return a < b ? b : a; }
FUNCTION float above_zero(float at_most_one) { return max(at_most_one, 0.0f); }
FUNCTION float4 vec4(float x, float y, float z, float w) { return {x, y, z, w}; }

FUNCTION float to_float(int value) { return static_cast<float>(value); }
FUNCTION int to_int(float value) { return static_cast<int>(value); }
FUNCTION float as_float(uint bits) { return __builtin_bit_cast(float, bits); }
FUNCTION int as_int(uint bits) { return static_cast<int>(bits); }
FUNCTION uint as_uint(int value) { return static_cast<uint>(value); }
FUNCTION uint as_uint(float value) { return __builtin_bit_cast(uint, value); }
FUNCTION uint mul_hi(uint a, uint b) { return static_cast<uint>(1ULL * a * b >> 32); }

#define select(condition, a, b) ((condition) ? (a) : (b))
#define any_lane(condition) (condition)
#define each_lane(first) (first)
#define from_lane(value, lane) (value)

#define load(buffer, first) buffer[first]
#define gather load
#define store(buffer, first, value) buffer[first] = value

#include "prelude/float3.h"
