// Shares OpenGL's buffers with OpenCL through cl_khr_gl_sharing.
#pragma once

#include "compute/opencl/api.h"

namespace spindrift::opencl {

// A context tied to the current OpenGL one. Throws the reason if there can be none.
Context sharing_context(cl_platform_id platform, cl_device_id device);

std::unique_ptr<Interop> make_interop(cl_context context, cl_command_queue queue);

}  // namespace spindrift::opencl
