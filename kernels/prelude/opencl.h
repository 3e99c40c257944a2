// The kernel dialect as OpenCL C 1.2: one work item is one lane.

#pragma OPENCL FP_CONTRACT OFF

#define TARGET_OPENCL

#include "prelude/declarations.h"

typedef ulong uint64;

typedef float Float;
typedef int Int;
typedef uint Uint;
typedef bool Bool;
typedef float3 Float3;
typedef float4 Float4;
typedef uint2 Uint2;
typedef uint4 Uint4;

#define FUNCTION static inline __attribute__((always_inline))
#define TABLE(type, name, size) __constant type name[size]
#define SELDOM(condition) __builtin_expect(condition, false)
#define STRUCT(Name)        \
  typedef struct Name Name; \
  struct Name
#define LANES 1
#define REPEAT(i, from, to) _Pragma("unroll") for (int i = from; i < to; ++i)
#define LONG_REPEAT REPEAT
#define MAY_UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")

// Arguments sit in constant memory because a kernel's own parameters may be limited to 1 KiB.
#define args (*arguments)
typedef uint3 Item;
#define READS(type, name) , __global const type* restrict name
#define WRITES(type, name) , __global type* restrict name
#define READABLE(type, name) __global const type* restrict name
#define WRITABLE(type, name) __global type* restrict name
#define PASS(name) name
#define INOUT
#define KERNEL(Args, buffers)                                                  \
  __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void entry( \
      const uint width, __constant Args* arguments buffers)
#define CLAIM(item)                                                               \
  GROUP_SETUP;                                                                    \
  const Item item = (Item)(get_global_id(0), get_global_id(1), get_global_id(2)); \
  if (item.x >= width) return

#define GROUP_SETUP
#define GROUP_SHARED __local
#define item_in_group ((uint)get_local_id(0))
#define wait_for_group() barrier(CLK_LOCAL_MEM_FENCE)

#define vec3(x, y, z) ((float3)(x, y, z))
#define vec4(x, y, z, w) ((float4)(x, y, z, w))
#define uvec2(x, y) ((uint2)(x, y))
#define uvec4(x, y, z, w) ((uint4)(x, y, z, w))

#define to_float convert_float
#define to_int convert_int
#undef abs
#define abs fabs
#define above_zero(at_most_one) clamp(at_most_one, 0.0f, 1.0f)

#undef select
#define select(condition, a, b) ((condition) ? (a) : (b))
#define any_lane(condition) (condition)
#define each_lane(first) (first)
#define each_item(item) (item.x)
#define from_lane(value, lane) (value)

#define load(buffer, first) buffer[first]
#define load_padded load
#define gather(buffer, index) buffer[index]
#define store(buffer, first, value) buffer[first] = value
#define scatter store

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
FUNCTION Uint2 add_wide(__global uint64* word, Uint2 value) {
  return as_uint2(atom_add(word, as_ulong(value)));
}
#else
FUNCTION Uint2 add_wide(__global uint64* word, Uint2 value) {
  __global uint* halves = (__global uint*)word;
  const uint low = atomic_add(halves, value.x);
  return uvec2(low, atomic_add(halves + 1, value.y + (low + value.x < low)));
}
#endif

FUNCTION void or_low_half(__global uint64* word, uint bits) {
  atomic_or((__global uint*)word, bits);
}

FUNCTION Uint add_narrow(__global uint* word, Uint value) { return atomic_add(word, value); }

FUNCTION void add_in_group(__local uint* word, uint value) { atomic_add(word, value); }
FUNCTION void or_in_group(__local uint* word, uint bits) { atomic_or(word, bits); }

#undef atomic_add
#define atomic_add(buffer, index, count) add_narrow(buffer + (index), count)
#define atomic_raise(buffer, index, value, enabled) \
  if (enabled) atomic_max(buffer + (index), value)
#define atomic_add64(buffer, index, value, enabled) \
  ((enabled) ? add_wide(buffer + (index), value) : uvec2(0u, 0u))
#define atomic_or64(buffer, index, bits, enabled) \
  if (enabled) or_low_half(buffer + (index), bits)

// Kernels whose items work together.
#define GROUP_MEMORY(members) \
  typedef struct {            \
    members                   \
  } GroupMemory
#define Group __local GroupMemory*
#define GROUP_FUNCTION FUNCTION
#define group_number ((uint)(get_group_id(1) * get_num_groups(0) + get_group_id(0)))
#define JOIN(group, groups)          \
  __local GroupMemory group_memory;  \
  Group const group = &group_memory; \
  if (width == 0u || group_number >= (groups)) return
#define SHARED(member) group->member
#define wait_for_team wait_for_group
#define group_atomic_add(word, value) add_in_group(&(word), value)
#define group_atomic_or(word, bits) or_in_group(&(word), bits)
#define count_bits popcount
