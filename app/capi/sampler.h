// A scene's noise as it stood at one moment, for one point at a time on the calling thread.
#pragma once

#include <optional>

#include "compute/cpu/graph.h"
#include "simulations/grid.h"

namespace spindrift::capi {

// It never changes, so threads may share it.
class Sampler {
 public:
  Sampler(Grid& grid, glm::i64vec4 origin);

  [[nodiscard]] float value(glm::vec4 at) const { return replay(values_, at)[result].floats[0]; }

  [[nodiscard]] bool has_gradients() const { return gradients_.has_value(); }
  float value(glm::vec4 at, std::span<float, 4> gradient) const {
    const cpu::Graph::Values found = replay(*gradients_, at);
    std::ranges::copy(found[slopes].floats, gradient.begin());
    return found[result].floats[0];
  }

 private:
  // The graphs' values, after one for each axis.
  static constexpr int result = 4;
  static constexpr int slopes = 5;

  static cpu::Graph record(Grid& grid, glm::i64vec4 origin, bool with_gradients);

  static cpu::Graph::Values replay(const cpu::Graph& graph, glm::vec4 at) {
    cpu::Graph::Values values;
    for (int axis = 0; axis < 4; ++axis) values[axis].floats[0] = at[axis];
    graph.replay(values);
    return values;
  }

  cpu::Graph values_;
  std::optional<cpu::Graph> gradients_;
};

}  // namespace spindrift::capi
