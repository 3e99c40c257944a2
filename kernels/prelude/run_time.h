// How a kernel is entered when the CPU compiles it at run time, as it does a user's.
#pragma once

// Members are initialised in order, so each takes the next slot.
#define READS(type, name) const type* name = static_cast<const type*>(*slots++);
#define WRITES(type, name) type* name = static_cast<type*>(*slots++);

// Subnormal numbers count as zero in its scope, as they do in NVIDIA's OpenGL.
struct FlushToZero {
#ifdef __SSE__
  uint saved = __builtin_ia32_stmxcsr();
  FlushToZero() { __builtin_ia32_ldmxcsr(saved | 0x8040u); }
  ~FlushToZero() { __builtin_ia32_ldmxcsr(saved); }
#endif
};

#define KERNEL(Args, buffers)                                                     \
  struct Entry : Item {                                                           \
    const Args& args;                                                             \
    void* const* slots;                                                           \
    buffers inline void run() const;                                              \
  };                                                                              \
  extern "C" void entry(uint begin, uint end, uint y, uint z, const Args* given,  \
                        void* const* slots) {                                     \
    const FlushToZero flushing;                                                   \
    const Args args = *given;                                                     \
    for (Entry each{{begin, y, z}, args, slots}; each.x < end; each.x += LANES) { \
      each.live = end - each.x < LANES ? end - each.x : LANES;                    \
      each.run();                                                                 \
    }                                                                             \
  }                                                                               \
  void Entry::run() const
#define CLAIM(item) const Item& item = *this

// The items of one call: `live` of them, from `x` on.
struct Item {
  uint x, y, z, live;
};
