#include "simulations/noise/domain.h"

#include "declared/noise/accumulate.h"
#include "declared/noise/unwarp.h"

namespace spindrift {
namespace {

std::uint32_t first_of(const Box& box) { return box.corner.y * box.whole.x + box.corner.x; }

void accumulate(Backend& backend, const Box& from, const Box& to, Extent size, double weight,
                bool replaces) {
  backend.launch(
      kernels::noise::accumulate({.gradient = to.results.gradients != nullptr}), size,
      {first_of(from), from.whole.x, from.whole.x * from.whole.y, first_of(to), to.whole.x,
       to.whole.x * to.whole.y, static_cast<float>(weight), replaces ? 1U : 0U},
      {.source = *from.results.values,
       .target = *to.results.values,
       .source_gradients = from.results.gradients,
       .target_gradients = to.results.gradients});
}

}  // namespace

Sampling scratch_for(ScratchPool& memory, std::string_view name, int index, std::size_t count,
                     bool with_gradients) {
  return {
      &memory.at_least(name, 2 * index, count * sizeof(float)),
      with_gradients ? &memory.at_least(name, 2 * index + 1, count * sizeof(glm::vec4)) : nullptr};
}

void copy_box(Backend& backend, const Box& from, const Box& to, Extent size, double weight) {
  accumulate(backend, from, to, size, weight, true);
}

void add_box(Backend& backend, const Box& from, const Box& to, Extent size, double weight) {
  accumulate(backend, from, to, size, weight, false);
}

void unwarp(Backend& backend, std::span<const Sampling> pushes, std::uint32_t count,
            Buffer& gradients) {
  const auto of = [&](std::size_t axis) {
    return axis < pushes.size() ? pushes[axis].gradients : nullptr;
  };
  backend.launch(kernels::noise::unwarp(), {count}, {static_cast<uint>(pushes.size())},
                 {.gradients = gradients, .of_x = *of(0), .of_y = of(1), .of_z = of(2)});
}

}  // namespace spindrift
