#include "compute/cuda/launch_graph.h"

#include <algorithm>
#include <cstring>

namespace spindrift::cuda {

// NOLINTNEXTLINE(*-member-init): most of `args_` goes unused.
KernelLaunch::KernelLaunch(Function function, const Launch& launch, std::uint32_t written_slots)
    : function_(function),
      extent_(launch.extent),
      groups_(launch.groups()),
      group_size_(launch.group_size),
      written_slots_(written_slots),
      args_bytes_(launch.args.size()) {
  std::ranges::copy(launch.args, args_.begin());
  for (std::size_t slot = 0; slot < launch.buffers.size(); ++slot) {
    if (launch.buffers[slot] == nullptr) continue;
    starts_[slot] = address_of(*launch.buffers[slot]);
    ends_[slot] = starts_[slot] + launch.buffers[slot]->bytes();
  }
}

bool KernelLaunch::conflicts_with(const KernelLaunch& other) const {
  constexpr std::less<> before;
  for (std::size_t i = 0; i < max_launch_buffers; ++i) {
    for (std::size_t j = 0; j < max_launch_buffers; ++j) {
      if (before(starts_[i], other.ends_[j]) && before(other.starts_[j], ends_[i]) &&
          ((written_slots_ >> i | other.written_slots_ >> j) & 1) != 0)
        return true;
    }
  }
  return false;
}

bool KernelLaunch::operator==(const KernelLaunch& other) const {
  return function_ == other.function_ && extent_ == other.extent_ && starts_ == other.starts_ &&
         std::memcmp(args_.data(), other.args_.data(), args_bytes_) == 0;
}

template <class Use>
void KernelLaunch::with_params(const Use& use) {
  std::array<void*, 2 + max_launch_buffers> parameters{&extent_, args_.data()};
  for (std::size_t slot = 0; slot < max_launch_buffers; ++slot)
    parameters[2 + slot] = static_cast<void*>(&starts_[slot]);
  use(KernelNodeParams{.function = function_,
                       .grid{groups_, extent_.y, extent_.z},
                       .block{group_size_, 1, 1},
                       .parameters = parameters.data()});
}

void KernelLaunch::submit(Gpu gpu, Stream stream) {
  with_params([&](const KernelNodeParams& params) {
    const auto [x, y, z] = params.grid;
    CUDA_CALL(gpu, cuLaunchKernel, function_, x, y, z, group_size_, 1, 1, 0, stream,
              params.parameters, nullptr);
  });
}

void LaunchGraph::find_topology(std::span<const KernelLaunch> launches, Topology& topology) {
  topology.clear();
  std::array<std::uint64_t, most_launches> ancestors{};
  for (std::size_t i = 0; i < launches.size(); ++i) {
    Step& step = topology.emplace_back(launches[i].function(), 0);
    for (std::size_t earlier = i; earlier-- > 0;) {
      const std::uint64_t bit = std::uint64_t{1} << earlier;
      if ((ancestors[i] & bit) != 0 || !launches[i].conflicts_with(launches[earlier])) continue;
      step.after |= bit;
      ancestors[i] |= bit | ancestors[earlier];
    }
  }
}

LaunchGraph::LaunchGraph(Gpu gpu, std::span<KernelLaunch> launches, const Topology& topology)
    : gpu_(gpu),
      graph_(gpu),
      executable_(gpu),
      nodes_(launches.size()),
      launches_(launches.begin(), launches.end()) {
  CUDA_CALL(gpu, cuGraphCreate, &graph_.handle, 0);
  for (std::size_t i = 0; i < launches.size(); ++i) {
    std::vector<GraphNode> after;
    for (std::size_t earlier = 0; earlier < i; ++earlier) {
      if ((topology[i].after >> earlier & 1) != 0) after.push_back(nodes_[earlier]);
    }
    launches[i].with_params([&](const KernelNodeParams& params) {
      CUDA_CALL(gpu, cuGraphAddKernelNode_v2, &nodes_[i], graph_.handle, after.data(), after.size(),
                &params);
    });
  }
  CUDA_CALL(gpu, cuGraphInstantiateWithFlags, &executable_.handle, graph_.handle, 0);
}

void LaunchGraph::submit(std::span<KernelLaunch> launches, Stream stream) {
  for (std::size_t i = 0; i < launches.size(); ++i) {
    if (launches[i] == launches_[i]) continue;
    launches[i].with_params([&](const KernelNodeParams& params) {
      CUDA_CALL(gpu_, cuGraphExecKernelNodeSetParams_v2, executable_.handle, nodes_[i], &params);
    });
    launches_[i] = launches[i];
  }
  CUDA_CALL(gpu_, cuGraphLaunch, executable_.handle, stream);
}

}  // namespace spindrift::cuda
