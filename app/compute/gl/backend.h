// Runs kernels as OpenGL compute shaders, in the context that is current.
//
// Has: output that OpenGL already owns. Lacks: a portable way to ask how much memory is free.
#pragma once

#include "compute/backend.h"

namespace spindrift::gl {

std::unique_ptr<Backend> open_compute();

// Rewrites each FUNCTION's `return` to pass through a `precise` variable, which makes all the
// arithmetic behind it exact. GLSL does not allow `precise` on the return type itself.
std::string with_precise_returns(std::string_view source);

}  // namespace spindrift::gl
