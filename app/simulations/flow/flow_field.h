// A flow's forces at one moment.
#pragma once

#include "declared/particles/flow.h"
#include "simulations/flow/slabs.h"

namespace spindrift {

struct FlowField {
  FlowParams params;
  std::uint32_t phase = 0;
  SimTime time{};

  static FlowField after(const FlowParams& params, SimTime time);
  [[nodiscard]] FlowField later(SimTime by) const;

  // For particles/flow.h, which moves nothing unless it is `stepping`.
  [[nodiscard]] FlowArgs args(bool stepping) const;
  [[nodiscard]] TypedKernel<FlowArgs, kernels::particles::flow_buffers> kernel(int drawing) const;

  // Those of particles without inertia, in units a second; zero inside the obstacle.
  [[nodiscard]] std::vector<glm::vec3> velocities(Backend& backend,
                                                  std::span<const glm::vec3> positions) const;
  // The same as a Slabs::State for each of `probes`, which it may move.
  [[nodiscard]] std::unique_ptr<Buffer> velocities(Backend& backend,
                                                   const std::shared_ptr<Buffer>& probes,
                                                   const Emitter& emitter,
                                                   const Buffer* points) const;
};

}  // namespace spindrift
