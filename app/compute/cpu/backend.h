// Runs kernels on the CPU's vector units, across its cores.
//
// Has: AVX-512, AVX2 and SSE4 builds, chosen at run time. Lacks: sharing with OpenGL.
#pragma once

#include "compute/cpu/catalog.h"
#include "compute/open.h"

namespace spindrift::cpu {

std::unique_ptr<Backend> open(const BackendOptions& options);

// One that hands each launch of a single item to `recorder`, and does not run it. A kernel that is
// ALSO_ALONE must have no other launch.
using Recorder = std::function<void(const Function& entry, const Launch& launch)>;
std::unique_ptr<Backend> open_recording(Recorder recorder);

}  // namespace spindrift::cpu
