// The kernel dialect as CUDA C++: one thread is one lane.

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
#define METHOD __device__
#define CONSTANT static constexpr __device__
#define TABLE(type, name, size) static __device__ const type name[size]
#define STRUCT(Name) struct Name
#define SELDOM(condition) __builtin_expect(condition, false)
#define LANES 1
#define LONGEST_UNROLL 8
#define REPEAT(i, from, to) _Pragma("unroll") for (int i = from; i < to; ++i)
#define KNOWN(axis) (axis)
#define MAY_UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")
// NVRTC puts arithmetic off until its result is needed, however many registers its inputs take.
#define WORK_OUT_NOW(value) asm volatile("" : "+f"(value))

#define READS(slot, type, name) , const type* __restrict__ name
#define WRITES(slot, type, name) , type* __restrict__ name
#define KERNEL(Args, buffers)                              \
  extern "C" __global__ void __launch_bounds__(GROUP_SIZE) \
      entry(const uint3 extent, const __grid_constant__ Args args buffers)
#define CLAIM(item)                                                                   \
  __shared__ float4 group_scratch[8][GROUP_SIZE];                                     \
  FILL_GROUP_TABLE;                                                                   \
  const uint3 item = {blockIdx.x * GROUP_SIZE + threadIdx.x, blockIdx.y, blockIdx.z}; \
  if (item.x >= extent.x) return

// One table that the items of a group share. A header that has one says how to fill it.
#define GROUP_TABLE(name, size) static __shared__ float4 name[size]
#define FILL_GROUP_TABLE
#define place_in_group threadIdx.x
#define wait_for_group __syncthreads

// An argument whose index is the same for all threads comes through a cache of a few lines, which
// warps at different indices keep emptying. This hides that, by adding a zero.
#define WIDELY_READ(index) ((index) + threadIdx.y)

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

#define choose(condition, a, b) ((condition) ? (a) : (b))
#define any_lane(condition) (condition)
#define each_lane(first) (first)
#define each_item(item) (item.x)
#define from_lane(value, lane) (value)

#define scratch(index) group_scratch[index][threadIdx.x]
#define update_scratch(index, function) scratch(index) = function(scratch(index))
#define load(buffer, first) buffer[first]
#define gather(buffer, index) buffer[index]
#define store(buffer, first, value) buffer[first] = value
#define scatter store
#define claim_places(buffer, index, count) atomicAdd(buffer + (index), count)

FUNCTION Uint2 atomic_add(uint64* buffer, Uint index, Uint2 value, Bool enabled) {
  const uint64 old = enabled ? atomicAdd(buffer + index, (uint64)value.y << 32 | value.x) : 0;
  return uvec2((uint)old, (uint)(old >> 32));
}

FUNCTION void atomic_or(uint64* buffer, Uint index, uint bits, Bool enabled) {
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
