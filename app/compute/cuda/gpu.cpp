#include "compute/cuda/gpu.h"

#include "core/error.h"

namespace spindrift::cuda {

const Driver& driver() {
  static const Driver functions;
  return functions;
}

int driver_version() try {
  int version = 0;
  driver().cuDriverGetVersion(&version);
  return version;
} catch (const Error&) {
  return 0;
}

void check(int status, std::string_view call) {
  if (status == success) return;
  const char* text = nullptr;
  driver().cuGetErrorString(status, &text);
  throw Error("{} failed: {} (CUDA error {})", call, text != nullptr ? text : "unknown error",
              status);
}

Gpu::Gpu(int index) : index_(index) {
  int device = 0;
  CUDA_CALL(&driver(), cuDeviceGet, &device, index);
  CUDA_CALL(&driver(), cuDevicePrimaryCtxRetain, &context_, device);
}

}  // namespace spindrift::cuda
