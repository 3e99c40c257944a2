// Runs kernels on the CPU's vector units, across its cores.
//
// Has: AVX-512, AVX2 and SSE4 builds, chosen at run time. Lacks: sharing with OpenGL.
#pragma once

#include "compute/open.h"

namespace spindrift::cpu {

std::unique_ptr<Backend> open(const BackendOptions& options);

}  // namespace spindrift::cpu
