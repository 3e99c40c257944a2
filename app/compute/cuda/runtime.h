// What the files of the CUDA backend have in common.
#pragma once

#include <cuda_runtime_api.h>

#include "compute/backend.h"
#include "core/error.h"

namespace spindrift::cuda {

inline void check(cudaError_t status, std::string_view call) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Or the next call would report it too.
  throw Error("{} failed: {} (CUDA error {})", call, cudaGetErrorString(status),
              static_cast<int>(status));
}

// CUDA_CALL(cudaFree, pointer) throws an error that names the call.
#define CUDA_CALL(name, ...) check(name(__VA_ARGS__), #name)

struct DeviceBuffer : Buffer {
  using Buffer::Buffer;
  void* address = nullptr;
};

}  // namespace spindrift::cuda
