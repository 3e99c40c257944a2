// What users' kernels are built over at run time, on the CPU.

#include "prelude/one_lane.h"

#define METHOD
#define CONSTANT static constexpr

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
BUILT_IN_1(tanh) BUILT_IN_1(exp) BUILT_IN_1(log) BUILT_IN_1(sqrt) BUILT_IN_1(ceil)
BUILT_IN_2(atan2) BUILT_IN_2(pow)
    // clang-format on
