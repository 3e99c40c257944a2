// The backend's stream. It can hold launches back, to submit them together as a graph.
#pragma once

#include <exception>

#include "compute/cuda/launch_graph.h"

namespace spindrift::cuda {

class Queue : NonMovable {
 public:
  explicit Queue(Gpu gpu);

  // For any work but a launch. What was held back has been submitted to it.
  Stream stream() {
    submit_keeping_errors();
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
    return stream_.handle;
  }
  // The next call of `stream` throws them.
  void submit_keeping_errors() noexcept;
  void launch(Function function, const Launch& launch, std::uint32_t written_slots);
  void set_holding(bool holds) { holds_ = holds; }

 private:
  LaunchGraph* graph_for(std::span<KernelLaunch> launches);

  Gpu gpu_;
  Owned<Stream, &Driver::cuStreamDestroy_v2> stream_;
  bool holds_ = false;
  std::vector<KernelLaunch> held_;
  std::exception_ptr error_;
  LaunchGraph::Topology topology_;
  // Null for a topology that has come only once.
  std::map<LaunchGraph::Topology, std::unique_ptr<LaunchGraph>> graphs_;
};

}  // namespace spindrift::cuda
