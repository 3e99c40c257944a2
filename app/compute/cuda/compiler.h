// Compiles kernels with NVRTC, which needs no GPU.
#pragma once

#include <string>

#include "compute/backend.h"

namespace spindrift::cuda {

// Throws unless NVRTC is installed and knows this architecture, such as 90 for sm_90.
void require_compiler(int architecture);

// Returns machine code rather than PTX, which a driver older than NVRTC would reject.
std::string compile_cubin(KernelId id, int architecture);

}  // namespace spindrift::cuda
