// Runs kernels as OpenGL compute shaders, in the context that is current.
//
// Has: output that OpenGL already owns. Lacks: a portable way to ask how much memory is free.
#pragma once

#include "compute/backend.h"

namespace spindrift::gl {

// What GL_NVX_gpu_memory_info reports. An integrated GPU has almost nothing of its own, and works
// in the rest of the total, which it shares with the host.
struct VideoMemory {
  std::uint64_t dedicated, free_dedicated, total;

  [[nodiscard]] std::uint64_t free(std::uint64_t in_use, std::uint64_t free_on_host) const;
};

std::unique_ptr<Backend> open_compute();

}  // namespace spindrift::gl
