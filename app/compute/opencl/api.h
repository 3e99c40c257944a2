// OpenCL's functions, from a loader that is opened at run time, and owning types for its handles.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_gl.h>

#include <string>

#include "compute/backend.h"
#include "core/handle.h"
#include "core/system.h"

namespace spindrift::opencl {

struct Api {
  SharedLibrary library{"libOpenCL.so.1", "OpenCL.dll"};

  SPINDRIFT_IMPORT(clBuildProgram);
  SPINDRIFT_IMPORT(clCreateBuffer);
  SPINDRIFT_IMPORT(clCreateCommandQueue);
  SPINDRIFT_IMPORT(clCreateContext);
  SPINDRIFT_IMPORT(clCreateFromGLBuffer);
  SPINDRIFT_IMPORT(clCreateKernel);
  SPINDRIFT_IMPORT(clCreateProgramWithSource);
  SPINDRIFT_IMPORT(clEnqueueAcquireGLObjects);
  SPINDRIFT_IMPORT(clEnqueueCopyBuffer);
  SPINDRIFT_IMPORT(clEnqueueFillBuffer);
  SPINDRIFT_IMPORT(clEnqueueMarkerWithWaitList);
  SPINDRIFT_IMPORT(clEnqueueNDRangeKernel);
  SPINDRIFT_IMPORT(clEnqueueReadBuffer);
  SPINDRIFT_IMPORT(clEnqueueReleaseGLObjects);
  SPINDRIFT_IMPORT(clEnqueueWriteBuffer);
  SPINDRIFT_IMPORT(clFinish);
  SPINDRIFT_IMPORT(clFlush);
  SPINDRIFT_IMPORT(clGetDeviceIDs);
  SPINDRIFT_IMPORT(clGetDeviceInfo);
  SPINDRIFT_IMPORT(clGetEventInfo);
  SPINDRIFT_IMPORT(clGetEventProfilingInfo);
  SPINDRIFT_IMPORT(clGetKernelInfo);
  SPINDRIFT_IMPORT(clGetKernelWorkGroupInfo);
  SPINDRIFT_IMPORT(clGetPlatformIDs);
  SPINDRIFT_IMPORT(clGetProgramBuildInfo);
  SPINDRIFT_IMPORT(clReleaseCommandQueue);
  SPINDRIFT_IMPORT(clReleaseContext);
  SPINDRIFT_IMPORT(clReleaseEvent);
  SPINDRIFT_IMPORT(clReleaseKernel);
  SPINDRIFT_IMPORT(clReleaseMemObject);
  SPINDRIFT_IMPORT(clReleaseProgram);
  SPINDRIFT_IMPORT(clSetKernelArg);
  SPINDRIFT_IMPORT(clWaitForEvents);
};

// Throws if there is no loader.
const Api& api();

void check(cl_int status, const char* call);

// CL_CALL(clFinish, queue) throws if the call fails; so does CL_CREATE, which returns a handle.
#define CL_CALL(name, ...) check(api().name(__VA_ARGS__), #name)
#define CL_CREATE(name, ...) create(api().name, #name, __VA_ARGS__)

template <class Function, class... Args>
auto create(Function function, const char* call, Args... args) {
  cl_int status = CL_SUCCESS;
  const auto handle = function(args..., &status);
  check(status, call);
  return handle;
}

template <auto member, class Pointer>
void release(Pointer handle) {
  (api().*member)(handle);
}

template <class Pointer, auto member>
using Owned = Handle<Pointer, release<member, Pointer>>;

using Context = Owned<cl_context, &Api::clReleaseContext>;
using Queue = Owned<cl_command_queue, &Api::clReleaseCommandQueue>;
using Event = Owned<cl_event, &Api::clReleaseEvent>;
using Memory = Owned<cl_mem, &Api::clReleaseMemObject>;
using Program = Owned<cl_program, &Api::clReleaseProgram>;
using Function = Owned<cl_kernel, &Api::clReleaseKernel>;

struct DeviceBuffer : Buffer {
  DeviceBuffer(cl_mem handle, std::size_t size) : Buffer(size), memory(handle) {}
  Memory memory;
};

inline cl_mem memory_of(const Buffer& buffer) {
  return static_cast<const DeviceBuffer&>(buffer).memory.get();
}

// The text that one of the clGet...Info functions returns.
template <class Query, class... Subject>
std::string info_text(Query query, Subject... subject) {
  std::size_t size = 0;
  query(subject..., 0, nullptr, &size);
  std::string text(size, '\0');
  query(subject..., size, text.data(), nullptr);
  return text.substr(0, text.find('\0'));
}

}  // namespace spindrift::opencl
