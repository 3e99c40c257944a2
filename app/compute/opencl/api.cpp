#include "compute/opencl/api.h"

#include "core/error.h"

namespace spindrift::opencl {

const Api& api() {
  static const Api functions;
  return functions;
}

void check(cl_int status, const char* call) {
  if (status == CL_SUCCESS) return;
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY) {
    throw Error("{} ran out of memory", call);
  }
  throw Error("{} failed with OpenCL error {}", call, status);
}

}  // namespace spindrift::opencl
