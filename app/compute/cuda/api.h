// The parts of CUDA's driver and of NVRTC that are used. Both are opened at run time, and they are
// declared here so that no build needs the Toolkit. A test compares them with its headers.
#pragma once

#include <array>
#include <cstddef>

#include "core/system.h"

// NOLINTBEGIN(readability-identifier-naming): these names are NVIDIA's.
struct CUctx_st;
struct CUevent_st;
struct CUfunc_st;
struct CUgraph_st;
struct CUgraphExec_st;
struct CUgraphNode_st;
struct CUgraphicsResource_st;
struct CUmod_st;
struct CUstream_st;
struct _nvrtcProgram;  // NOLINT(bugprone-reserved-identifier)
// NOLINTEND(readability-identifier-naming)

namespace spindrift::cuda {

using Context = CUctx_st*;
using Event = CUevent_st*;
using Function = CUfunc_st*;
using Graph = CUgraph_st*;
using GraphExec = CUgraphExec_st*;
using GraphNode = CUgraphNode_st*;
using Resource = CUgraphicsResource_st*;
using Module = CUmod_st*;
using Stream = CUstream_st*;
using Program = _nvrtcProgram*;
using Address = void*;  // CUdeviceptr, which is as wide.

// CUDA_KERNEL_NODE_PARAMS_v2
struct KernelNodeParams {
  Function function;
  std::array<unsigned, 3> grid, block;
  unsigned shared_bytes = 0;
  void** parameters;
  void** extra = nullptr;
  void* kernel = nullptr;
  Context context = nullptr;
};

// X(our name, NVIDIA's name, value)
// clang-format off
#define SPINDRIFT_CUDA_CONSTANTS(X) \
  X(success, CUDA_SUCCESS, 0) \
  X(not_ready, CUDA_ERROR_NOT_READY, 600) \
  X(capability_major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75) \
  X(capability_minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76) \
  X(non_blocking, CU_STREAM_NON_BLOCKING, 1) \
  X(not_capturing, CU_STREAM_CAPTURE_STATUS_NONE, 0) \
  X(without_timing, CU_EVENT_DISABLE_TIMING, 2) \
  X(pointer_memory_type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, 2) \
  X(pointer_is_managed, CU_POINTER_ATTRIBUTE_IS_MANAGED, 8) \
  X(pointer_device, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, 9) \
  X(device_memory, CU_MEMORYTYPE_DEVICE, 2) \
  X(write_discard, CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD, 2) \
  X(all_gl_devices, CU_GL_DEVICE_LIST_ALL, 1)

// X(name, parameters...). Each returns a status.
#define SPINDRIFT_CUDA_FUNCTIONS(X) \
  X(cuCtxSetCurrent, Context) \
  X(cuDeviceGet, int*, int) \
  X(cuDeviceGetAttribute, int*, int, int) \
  X(cuDeviceGetCount, int*) \
  X(cuDeviceGetName, char*, int, int) \
  X(cuDevicePrimaryCtxRetain, Context*, int) \
  X(cuDriverGetVersion, int*) \
  X(cuEventCreate, Event*, unsigned) \
  X(cuEventDestroy_v2, Event) \
  X(cuEventElapsedTime, float*, Event, Event) \
  X(cuEventQuery, Event) \
  X(cuEventRecord, Event, Stream) \
  X(cuGetErrorString, int, const char**) \
  X(cuGLGetDevices_v2, unsigned*, int*, unsigned, int) \
  X(cuGraphAddKernelNode_v2, GraphNode*, Graph, const GraphNode*, std::size_t, \
    const KernelNodeParams*) \
  X(cuGraphCreate, Graph*, unsigned) \
  X(cuGraphDestroy, Graph) \
  X(cuGraphExecDestroy, GraphExec) \
  X(cuGraphExecKernelNodeSetParams_v2, GraphExec, GraphNode, const KernelNodeParams*) \
  X(cuGraphInstantiateWithFlags, GraphExec*, Graph, unsigned long long) \
  X(cuGraphLaunch, GraphExec, Stream) \
  X(cuGraphicsGLRegisterBuffer, Resource*, unsigned, unsigned) \
  X(cuGraphicsMapResources, unsigned, Resource*, Stream) \
  X(cuGraphicsResourceGetMappedPointer_v2, Address*, std::size_t*, Resource) \
  X(cuGraphicsUnmapResources, unsigned, Resource*, Stream) \
  X(cuGraphicsUnregisterResource, Resource) \
  X(cuInit, unsigned) \
  X(cuLaunchKernel, Function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
    Stream, void**, void**) \
  X(cuMemAlloc_v2, Address*, std::size_t) \
  X(cuMemcpyAsync, Address, const void*, std::size_t, Stream) \
  X(cuMemFree_v2, Address) \
  X(cuMemGetInfo_v2, std::size_t*, std::size_t*) \
  X(cuMemsetD8Async, Address, unsigned char, std::size_t, Stream) \
  X(cuModuleGetFunction, Function*, Module, const char*) \
  X(cuModuleLoadData, Module*, const void*) \
  X(cuModuleUnload, Module) \
  X(cuPointerGetAttributes, unsigned, int*, void**, const void*) \
  X(cuStreamCreate, Stream*, unsigned) \
  X(cuStreamDestroy_v2, Stream) \
  X(cuStreamIsCapturing, Stream, int*) \
  X(cuStreamSynchronize, Stream) \
  X(cuStreamWaitEvent, Stream, Event, unsigned)

#define SPINDRIFT_NVRTC_FUNCTIONS(X) \
  X(nvrtcCompileProgram, Program, int, const char* const*) \
  X(nvrtcCreateProgram, Program*, const char*, const char*, int, const char* const*, \
    const char* const*) \
  X(nvrtcDestroyProgram, Program*) \
  X(nvrtcGetCUBIN, Program, char*) \
  X(nvrtcGetCUBINSize, Program, std::size_t*) \
  X(nvrtcGetNumSupportedArchs, int*) \
  X(nvrtcGetProgramLog, Program, char*) \
  X(nvrtcGetProgramLogSize, Program, std::size_t*) \
  X(nvrtcGetSupportedArchs, int*) \
  X(nvrtcVersion, int*, int*)
// clang-format on

#define SPINDRIFT_CUDA_CONSTANT(name, theirs, value) inline constexpr int name = value;
SPINDRIFT_CUDA_CONSTANTS(SPINDRIFT_CUDA_CONSTANT)

// Declares a member, in a struct that has a `library`.
#define SPINDRIFT_CUDA_FUNCTION(name, ...) \
  int (*const name)(__VA_ARGS__) = library.find<int(__VA_ARGS__)>(#name);

struct Driver {
  SharedLibrary library{"libcuda.so.1", "nvcuda.dll"};
  SPINDRIFT_CUDA_FUNCTIONS(SPINDRIFT_CUDA_FUNCTION)
};

// Throws if it is not installed.
const Driver& driver();
// Such as 13020 for CUDA 13.2, or zero without a driver.
int driver_version();
inline constexpr int oldest_major = 12;

}  // namespace spindrift::cuda
