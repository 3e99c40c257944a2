// Builds a user's kernel with the system's C++ compiler, and loads it into this process.
#pragma once

#include <functional>

#include "compute/backend.h"
#include "compute/cpu/catalog.h"

namespace spindrift::cpu {

// The code stays loaded for as long as the result, or a copy of it, lasts.
std::function<void(const Task&)> build_user_kernel(KernelId id);

}  // namespace spindrift::cpu
