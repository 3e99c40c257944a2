// The kernel dialect as CUDA C++: one thread is one lane.

#define TARGET_CUDA

#include "prelude/declarations.h"

typedef unsigned int uint;
typedef unsigned long long uint64;

typedef float Float;
typedef int Int;
typedef uint Uint;
typedef bool Bool;
typedef float4 Float4;
typedef uint2 Uint2;
typedef uint4 Uint4;

#define FUNCTION static __device__ __forceinline__
#define TABLE(type, name, size) static __device__ const type name[size]
#define STRUCT(Name) struct Name
#define SELDOM(condition) __builtin_expect(condition, false)
#define LANES 1
#define REPEAT(i, from, to) _Pragma("unroll") for (int i = from; i < to; ++i)
#define LONG_REPEAT REPEAT
#define MAY_UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")

typedef uint3 Item;
#define READS(type, name) , const type* __restrict__ name
#define WRITES(type, name) , type* __restrict__ name
#define READABLE(type, name) const type* __restrict__ name
#define WRITABLE(type, name) type* __restrict__ name
#define PASS(name) name
#define INOUT
#define KERNEL(Args, buffers)                              \
  extern "C" __global__ void __launch_bounds__(GROUP_SIZE) \
      entry(const uint3 extent, const __grid_constant__ Args args buffers)
#define CLAIM(item)                                                                  \
  GROUP_SETUP;                                                                       \
  const Item item = {blockIdx.x * GROUP_SIZE + threadIdx.x, blockIdx.y, blockIdx.z}; \
  if (item.x >= extent.x) return

#define GROUP_SETUP
#define GROUP_SHARED static __shared__
#define item_in_group threadIdx.x
#define wait_for_group __syncthreads

#define vec4 make_float4
#define uvec2 make_uint2
#define uvec4 make_uint4

FUNCTION Float to_float(Int value) { return (float)value; }
FUNCTION Int to_int(Float value) { return (int)value; }
FUNCTION Float as_float(Uint bits) { return __uint_as_float(bits); }
FUNCTION Int as_int(Uint bits) { return (int)bits; }
FUNCTION Uint as_uint(Int value) { return (uint)value; }
FUNCTION Uint as_uint(Float value) { return __float_as_uint(value); }
FUNCTION Float above_zero(Float at_most_one) { return __saturatef(at_most_one); }
FUNCTION Uint mul_hi(Uint a, Uint b) { return __umulhi(a, b); }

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
#define atomic_add(buffer, index, count) atomicAdd(buffer + (index), count)

#define atomic_raise(buffer, index, value, enabled) \
  if (enabled) atomicMax(buffer + (index), value)

FUNCTION Uint2 atomic_add64(uint64* buffer, Uint index, Uint2 value, Bool enabled) {
  const uint64 old = enabled ? atomicAdd(buffer + index, (uint64)value.y << 32 | value.x) : 0;
  return uvec2((uint)old, (uint)(old >> 32));
}

FUNCTION void atomic_or64(uint64* buffer, Uint index, uint bits, Bool enabled) {
  if (enabled) atomicOr(buffer + index, (uint64)bits);
}

#include "prelude/float3.h"

// Kernels whose items work together.
#define GROUP_MEMORY(members) \
  struct GroupMemory {        \
    members                   \
  }
#define Group GroupMemory*
#define GROUP_FUNCTION FUNCTION
#define group_number (blockIdx.y * gridDim.x + blockIdx.x)
#define JOIN(group, groups)            \
  __shared__ GroupMemory group_memory; \
  Group const group = &group_memory;   \
  if (group_number >= (groups)) return
#define SHARED(member) group->member
#define wait_for_team __syncwarp
#define group_atomic_add(word, value) atomicAdd(&(word), value)
#define group_atomic_or(word, bits) atomicOr(&(word), bits)
#define count_bits __popc
