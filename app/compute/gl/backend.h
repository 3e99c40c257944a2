// Runs kernels as OpenGL compute shaders, in the context that is current.
//
// Has: output that OpenGL already owns. Lacks: a portable way to ask how much memory is free.
#pragma once

#include "compute/backend.h"

namespace spindrift::gl {

std::unique_ptr<Backend> open_compute();

}  // namespace spindrift::gl
