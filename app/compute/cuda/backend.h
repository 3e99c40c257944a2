// Runs kernels through CUDA, on one stream.
//
// Has: zero-copy sharing with OpenGL on the same GPU. Needs: NVIDIA's driver and NVRTC.
#pragma once

#include "compute/open.h"

namespace spindrift::cuda {

std::unique_ptr<Backend> open(const BackendOptions& options);

}  // namespace spindrift::cuda
