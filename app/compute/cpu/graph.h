// Launches of a single item, recorded once and then replayed without a backend, as CUDA's graphs
// are.
#pragma once

#include "compute/cpu/backend.h"

namespace spindrift::cpu {

class Graph {
 public:
  // A buffer of up to this many bytes holds one item's value, so each replay has its own. Larger
  // ones are only read, and are kept as they were at the launch. Launches of more items run at
  // once.
  struct alignas(16) Value {
    std::array<float, 4> floats;
  };
  // The first of them are the caller's, for what goes in and comes out.
  using Values = std::array<Value, 512>;

  // `launches(backend, buffers)` is given a buffer for each of the caller's values.
  using Launches = std::function<void(Backend& backend, std::span<Buffer* const> buffers)>;
  Graph(std::size_t callers_values, const Launches& launches);

  // Any number of threads may call it at once.
  void replay(Values& values) const {
    const std::array<Value*, 2> starts{values.data(), constants_.get()};
    for (const Node& node : nodes_) {
      std::array<void*, max_launch_buffers> buffers;
#pragma GCC unroll 8
      for (std::size_t slot = 0; slot < buffers.size(); ++slot)
        buffers[slot] = starts[node.buffers[slot].is_constant] + node.buffers[slot].index;
      node.entry({0, 1, 0, 0, starts[1] + node.args, buffers.data()});
    }
  }

 private:
  struct Place {
    std::uint32_t is_constant, index;
  };
  struct Node {
    Function entry;
    std::uint32_t args;  // Among the constants.
    std::array<Place, max_launch_buffers> buffers{};
  };

  std::vector<Node> nodes_;
  std::unique_ptr<Value[]> constants_;
};

}  // namespace spindrift::cpu
