// Lets kernels work on a caller's CUDA memory, in order with the caller's stream.
#pragma once

#include "compute/cuda/gpu.h"

namespace spindrift::cuda {

std::unique_ptr<DeviceAccess> make_device_access(Gpu gpu, Stream stream);

}  // namespace spindrift::cuda
