// The kernel dialect as a GLSL 4.30 compute shader: one invocation is one lane.
//
// GLSL may reorder or fuse any arithmetic that does not feed a `precise` variable of the same
// function. The macros here make what a kernel writes precise; the backend does so for `return`,
// and writes out each REPEAT.

// clang-format off
#extension GL_NV_gpu_shader5 : enable
#extension GL_NV_shader_atomic_int64 : enable
// clang-format on

// NVIDIA's compiler stops inlining in a long kernel, and then misreads arrays passed in structs.
#pragma optionNV(inline all)

#include "prelude/declarations.h"
#include "prelude/glsl_values.h"

#define MAY_UNROLL
#define NO_UNROLL

layout(local_size_x = GROUP_SIZE) in;
layout(location = 0) uniform uint launch_width;

// Buffers are global here. The backend numbers them, and declares them before their first use.
#define Item uvec3
#define READS(slot, type, name) \
  layout(std430, binding = slot) readonly restrict buffer Slot##slot { type name[]; };
#define WRITES(slot, type, name) \
  layout(std430, binding = slot) restrict buffer Slot##slot { type name[]; };
#define READABLE(type, name) int name##_is_global
#define WRITABLE READABLE
#define PASS(name) 0
#define INOUT inout
#define KERNEL(Args)                                            \
  layout(std140, binding = 0) uniform Arguments { Args args; }; \
  void main()
#define CLAIM(item)                                                   \
  GROUP_SETUP;                                                        \
  const Item item = Item(gl_GlobalInvocationID.x, gl_WorkGroupID.yz); \
  if (item.x >= launch_width) return

#define GROUP_SETUP
#define GROUP_SHARED shared
#define item_in_group gl_LocalInvocationID.x
#define wait_for_group() memoryBarrierShared(), barrier()

// Mesa's software renderer rounds the product, which a user's hash would magnify. In doubles the
// product is exact, and rounding the sum twice changes about one result in 2^29.
#if defined(IN_SOFTWARE) && defined(FOR_A_USER)
#if !FAST_MATHS
float fused(float a, float b, float c) {
  precise double sum = double(a) * double(b) + double(c);
  return float(sum);
}
#define fma fused
#endif
#endif

#define above_zero(at_most_one) clamp(at_most_one, 0.0, 1.0)

uint mul_hi(uint a, uint b) {
  uint high, low;
  umulExtended(a, b, high, low);
  return high;
}

#define any_lane(condition) (condition)
#define each_lane(first) (first)
#define each_item(item) (item.x)
#define from_lane(value, lane) (value)

float exactly(precise float value) { return value; }
uint exactly(precise uint value) { return value; }
vec4 exactly(precise vec4 value) { return value; }
uvec4 exactly(precise uvec4 value) { return value; }

#define load(buffer, first) buffer[first]
#define load_padded load
#define gather(buffer, index) buffer[exactly(index)]
#define store(buffer, first, value) buffer[first] = exactly(value)
#define scatter(buffer, index, value) store(buffer, exactly(index), value)
#define atomic_add(buffer, index, count) atomicAdd(buffer[exactly(index)], count)
#define atomic_raise(buffer, index, value, enabled) \
  if (enabled) atomicMax(buffer[index], value)

// A function cannot take a buffer, so the atomics are macros and these hold their operands.
precise uint atomic_index;
precise uvec2 atomic_value;
uvec2 atomic_old;

#if defined(GL_NV_gpu_shader5) && defined(GL_NV_shader_atomic_int64)
#define uint64 uint64_t
#define add_wide(word) unpackUint2x32(atomicAdd(word, packUint2x32(atomic_value)))
#define or_low_half(word, bits) atomicOr(word, uint64_t(bits))
#else
#define uint64 uvec2
#define add_wide(word)                                                                      \
  (atomic_old.x = atomicAdd(word.x, atomic_value.x),                                        \
   atomic_old.y = atomicAdd(word.y, atomic_value.y + uint(~atomic_old.x < atomic_value.x)), \
   atomic_old)
#define or_low_half(word, bits) atomicOr(word.x, bits)
#endif

#define atomic_add64(buffer, index, value, enabled) \
  (atomic_index = index, atomic_value = value,      \
   (enabled) ? add_wide(buffer[atomic_index]) : uvec2(0))
#define atomic_or64(buffer, index, bits, enabled) \
  if (enabled) or_low_half(buffer[index], bits)

// Kernels whose items work together. Their memory is global here, so a Group holds nothing.
#define GROUP_MEMORY(members) \
  struct GroupMemory {        \
    members                   \
  };                          \
  shared GroupMemory group_memory
#define Group int
#define GROUP_FUNCTION
#define group_number (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x)
#define JOIN(group, groups) \
  const Group group = 0;    \
  if (launch_width == 0u || group_number >= (groups)) return
#define SHARED(member) group_memory.member
#define wait_for_team wait_for_group
#define group_atomic_add atomicAdd
#define group_atomic_or atomicOr
#define count_bits(bits) uint(bitCount(bits))
