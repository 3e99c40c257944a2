// The project's declarations of NVIDIA's functions, against the Toolkit's own.

#include "compute/cuda/api.h"

#include <cuda.h>
#include <gtest/gtest.h>
#include <nvrtc.h>

#include "gl/api.h"

#include <cudaGL.h>  // After OpenGL's.

namespace spindrift::test {
namespace {

using namespace cuda;

// All that a call depends on: each parameter's size, and that of what it points to.
template <class Type>
std::size_t size_behind() {
  using Target = std::remove_pointer_t<Type>;
  if constexpr (std::is_pointer_v<Type> && std::is_scalar_v<Target>)
    return sizeof(std::array<Target, 1>);
  return 0;
}

template <class Result, class... Parameters>
std::vector<std::size_t> shape_of(Result (* /*function*/)(Parameters...)) {
  return {sizeof(Result), sizeof(std::array<Parameters, 1>)..., size_behind<Parameters>()...};
}

TEST(CudaApi, IsDeclaredAsInTheToolkit) {
  // NOLINTBEGIN(bugprone-macro-parentheses)
#define SAME_FUNCTION(name, ...)                                                              \
  EXPECT_EQ(shape_of(std::add_pointer_t<int(__VA_ARGS__)>()), shape_of(decltype (&::name)())) \
      << #name;
#define SAME_CONSTANT(name, theirs, value) EXPECT_EQ(name, theirs);
  // NOLINTEND(bugprone-macro-parentheses)
  SPINDRIFT_CUDA_FUNCTIONS(SAME_FUNCTION)
  SPINDRIFT_NVRTC_FUNCTIONS(SAME_FUNCTION)
  SPINDRIFT_CUDA_CONSTANTS(SAME_CONSTANT)
  EXPECT_EQ(success, NVRTC_SUCCESS);
  EXPECT_EQ(sizeof(KernelNodeParams), sizeof(CUDA_KERNEL_NODE_PARAMS_v2));
  EXPECT_EQ(offsetof(KernelNodeParams, block), offsetof(CUDA_KERNEL_NODE_PARAMS_v2, blockDimX));
  EXPECT_EQ(offsetof(KernelNodeParams, parameters),
            offsetof(CUDA_KERNEL_NODE_PARAMS_v2, kernelParams));
}

}  // namespace
}  // namespace spindrift::test
