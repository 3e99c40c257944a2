// Builds a user's kernel with the system's C++ compiler, and loads it into this process.
#pragma once

#include "compute/backend.h"
#include "compute/cpu/catalog.h"

namespace spindrift::cpu {

// The code stays loaded for as long as the result, or a copy of it, lasts.
Function build_user_kernel(KernelId id);

}  // namespace spindrift::cpu
