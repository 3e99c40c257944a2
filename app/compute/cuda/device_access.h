// Lets kernels work on a caller's CUDA memory, in order with the caller's stream.
#pragma once

#include "compute/cuda/queue.h"

namespace spindrift::cuda {

std::unique_ptr<DeviceAccess> make_device_access(Gpu gpu, Queue& queue);

}  // namespace spindrift::cuda
