#include "capi/sampler.h"

namespace spindrift::capi {

Sampler::Sampler(Grid& grid, glm::i64vec4 origin) : values_(record(grid, origin, false)) {
  if (grid.shape().has_gradients) gradients_ = record(grid, origin, true);
}

cpu::Graph Sampler::record(Grid& grid, glm::i64vec4 origin, bool with_gradients) {
  return {slopes + 1, [&](Backend& backend, std::span<Buffer* const> buffers) {
            Points point{.count = 1, .origin = origin};
            std::ranges::copy(buffers.first(grid.shape().dimensions), point.axes.begin());
            ScratchPool memory(backend);
            grid.sample(memory, point,
                        {buffers[result], with_gradients ? buffers[slopes] : nullptr});
          }};
}

}  // namespace spindrift::capi
