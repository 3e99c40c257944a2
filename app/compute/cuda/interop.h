// Shares OpenGL's buffers with CUDA.
#pragma once

#include <optional>

#include "compute/cuda/queue.h"

namespace spindrift::cuda {

// The CUDA device behind the current OpenGL context, if it is one.
std::optional<int> device_of_gl_context();

std::unique_ptr<Interop> make_interop(Gpu gpu, Queue& queue);

}  // namespace spindrift::cuda
