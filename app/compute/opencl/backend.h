// Runs kernels through OpenCL 1.2. Drivers keep their own disk cache of compiled programs.
//
// Has: any vendor's device. Lacks: sharing with OpenGL on many drivers, which then copy.
#pragma once

#include "compute/open.h"

namespace spindrift::opencl {

// Devices are numbered across all platforms, GPUs first.
std::unique_ptr<Backend> open(const BackendOptions& options);

bool has_gpu();

}  // namespace spindrift::opencl
