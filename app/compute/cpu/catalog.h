// The kernels that were compiled ahead of time. The build writes the list.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace spindrift::cpu {

// A run of items along x, and what they work on.
struct Task {
  std::uint32_t begin, end, y, z;
  const void* args;
  void* const* buffers;
};

using Entry = void (*)(const Task& task);
using Function = std::function<void(const Task& task)>;

struct BuiltKernel {
  std::string_view path;
  std::int64_t instruction_set;  // One of Highway's targets.
  bool one_item;                 // Whether it runs only a launch of one item.
  Entry (*entry)(int variant);
};

// Each kernel's builds are listed from the widest vectors down to the baseline.
std::span<const BuiltKernel> catalog();

}  // namespace spindrift::cpu
