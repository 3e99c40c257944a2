#include "compute/cuda/queue.h"

namespace spindrift::cuda {
namespace {

constexpr std::size_t most_graphs = 256;

}  // namespace

Queue::Queue(Gpu gpu) : gpu_(gpu), stream_(gpu) {
  CUDA_CALL(gpu, cuStreamCreate, &stream_.handle, non_blocking);
}

void Queue::launch(Function function, const Launch& launch, std::uint32_t written_slots) {
  if (!holds_) return KernelLaunch(function, launch, written_slots).submit(gpu_, stream());
  held_.emplace_back(function, launch, written_slots);
  if (held_.size() == LaunchGraph::most_launches) stream();
}

void Queue::submit_keeping_errors() noexcept {
  if (held_.empty()) return;
  try {
    if (LaunchGraph* graph = graph_for(held_)) {
      graph->submit(held_, stream_.handle);
    } else {
      for (KernelLaunch& launch : held_) launch.submit(gpu_, stream_.handle);
    }
  } catch (...) {
    error_ = std::current_exception();
  }
  held_.clear();
}

// Making a graph costs more than its launches do, so it waits until they come a second time.
LaunchGraph* Queue::graph_for(std::span<KernelLaunch> launches) {
  if (launches.size() == 1) return nullptr;
  // A caller may be capturing a graph of its own, which cannot take the launch of another.
  int capture = not_capturing;
  CUDA_CALL(gpu_, cuStreamIsCapturing, stream_.handle, &capture);
  if (capture != not_capturing) return nullptr;

  LaunchGraph::find_topology(launches, topology_);
  if (graphs_.size() > most_graphs) graphs_.clear();
  const auto [entry, is_new] = graphs_.try_emplace(topology_);
  std::unique_ptr<LaunchGraph>& graph = entry->second;
  if (!is_new && !graph) graph = std::make_unique<LaunchGraph>(gpu_, launches, topology_);
  return graph.get();
}

}  // namespace spindrift::cuda
