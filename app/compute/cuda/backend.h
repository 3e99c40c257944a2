// Runs kernels through CUDA, on one stream.
//
// Has: zero-copy sharing with OpenGL on the same GPU. Needs: NVIDIA's driver and NVRTC.
#pragma once

#include "compute/open.h"

namespace spindrift::cuda {

// Does the slow part of `open` that needs no OpenGL context. It leaves errors for `open` to report.
void start_driver(std::optional<int> device);

std::unique_ptr<Backend> open(const BackendOptions& options);

}  // namespace spindrift::cuda
