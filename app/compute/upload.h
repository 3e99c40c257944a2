// The copy path: from a backend's buffer to OpenGL's, through host memory that the GPU can read.
#pragma once

#include "compute/backend.h"
#include "gl/ring.h"

namespace spindrift {

gl::Ring make_staging();

// From the start of one to the start of the other. `from` is free again when it returns.
void upload(Backend& backend, const Buffer& from, gl::Ring& staging, const gl::Buffer& to,
            std::size_t bytes);

}  // namespace spindrift
