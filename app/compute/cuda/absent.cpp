#include "compute/cuda/backend.h"
#include "core/error.h"

namespace spindrift::cuda {

void start_driver(std::optional<int> /*device*/) {}

std::unique_ptr<Backend> open(const BackendOptions& /*options*/) {
  throw Error("this build has no CUDA; install the CUDA Toolkit and build again");
}

}  // namespace spindrift::cuda
