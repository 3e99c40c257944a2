// Users' kernels from text, and their results.
#pragma once

#include <numeric>

#include "language/read_kernel.h"
#include "simulations/user/user_kernels.h"

namespace spindrift::test {

inline UserKernel kernel_of(std::string_view text) { return {parse_kernel(text, "mine.h")}; }

// `others` is the second array, if `apply` takes one.
inline std::vector<float> applied(Backend& backend, const UserKernel& kernel,
                                  const std::vector<float>& inputs,
                                  const std::vector<float>& others = {0}) {
  const auto first = backend.allocate(std::span(inputs).size_bytes());
  const auto second = backend.allocate(std::span(others).size_bytes());
  const auto results = backend.allocate(first->bytes());
  write_all(backend, *first, inputs);
  write_all(backend, *second, others);
  ScratchPool memory(backend);
  apply_user_kernel(memory, kernel, inputs.size(), {first.get(), second.get()}, *results);
  return read_all<float>(backend, *results);
}

// 0, 1, 2 and so on.
inline std::vector<float> counting(std::size_t count) {
  std::vector<float> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace spindrift::test
