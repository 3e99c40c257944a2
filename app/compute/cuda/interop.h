// Shares OpenGL's buffers with CUDA.
#pragma once

#include <optional>

#include "compute/cuda/runtime.h"

namespace spindrift::cuda {

inline constexpr std::string_view offload_advice =
    "on a laptop with two GPUs, set __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia";

// The CUDA device behind the current OpenGL context, if it is one.
std::optional<int> device_of_gl_context();

std::unique_ptr<Interop> make_interop(cudaStream_t stream);

}  // namespace spindrift::cuda
