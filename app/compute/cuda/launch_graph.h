// A series of launches as a CUDA graph, which the host submits in the time of about one launch.
#pragma once

#include "compute/cuda/gpu.h"

namespace spindrift::cuda {

// A launch with its own copy of everything, so that it can be submitted later.
class KernelLaunch {
 public:
  KernelLaunch(Function function, const Launch& launch, std::uint32_t written_slots);

  [[nodiscard]] Function function() const { return function_; }
  // Whether either writes memory that the other uses.
  [[nodiscard]] bool conflicts_with(const KernelLaunch& other) const;
  [[nodiscard]] bool operator==(const KernelLaunch& other) const;

  void submit(Gpu gpu, Stream stream);
  // Calls it with the KernelNodeParams, which point into this launch.
  template <class Use>
  void with_params(const Use& use);

 private:
  Function function_;
  Extent extent_;
  std::uint32_t groups_, group_size_, written_slots_;
  std::size_t args_bytes_;
  std::array<std::byte*, max_launch_buffers> starts_{}, ends_{};
  alignas(16) std::array<std::byte, max_args_bytes> args_;
};

// Launches that do not conflict become branches of the graph, and run at the same time.
class LaunchGraph : NonMovable {
 public:
  static constexpr std::size_t most_launches = 64;

  // What a graph cannot change. `after` has a bit for each earlier launch that this one waits for.
  struct Step {
    Function function;
    std::uint64_t after;

    auto operator<=>(const Step&) const = default;
  };
  using Topology = std::vector<Step>;
  static void find_topology(std::span<const KernelLaunch> launches, Topology& topology);

  LaunchGraph(Gpu gpu, std::span<KernelLaunch> launches, const Topology& topology);
  // They must have the same topology. What was submitted before is not affected.
  void submit(std::span<KernelLaunch> launches, Stream stream);

 private:
  Gpu gpu_;
  Owned<Graph, &Driver::cuGraphDestroy> graph_;
  Owned<GraphExec, &Driver::cuGraphExecDestroy> executable_;
  std::vector<GraphNode> nodes_;
  std::vector<KernelLaunch> launches_;  // As the executable has them.
};

}  // namespace spindrift::cuda
