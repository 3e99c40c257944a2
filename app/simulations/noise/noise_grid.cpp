#include "simulations/noise/noise_grid.h"

#include "core/format.h"

namespace spindrift {

Grid::Shape NoiseGrid::shape() const {
  return {.region = shown_,
          .dimensions = frame_.stack.kernel ? 4 : frame_.stack.space.dimensions,
          .height = frame_.stack.height,
          .slice = slice_,
          .has_gradients = !frame_.stack.kernel};
}

void NoiseGrid::refine(glm::i64vec4 origin, std::int64_t samples, std::int64_t in_place_of) {
  frame_.region.origin = origin;
  frame_.refine(samples, in_place_of);
}

void NoiseGrid::fill(ScratchPool& memory, const Region& region, Buffer& samples) {
  frame_.region = region;
  LayeredNoise(memory).fill(frame_, samples);
}

void NoiseGrid::sample(ScratchPool& memory, const Points& points, Sampling results) {
  LayeredNoise(memory).sample(frame_, points, results);
}

// A clamp that the user has moved cuts off what it was meant to.
std::vector<std::string> NoiseGrid::warnings(Backend& backend, const Region& region) const {
  NoiseFrame part = frame_;
  part.region = region;
  std::vector<std::string> warnings;
  const Saturations saturations = LayeredNoise::saturations(backend, part);
  for (std::size_t i = 0; i < saturations.size(); ++i) {
    const double share = saturations.at(i).bottom + saturations.at(i).top;
    if (share == 0 || frame_.stack.layers.at(i).clamp != Layer().clamp) continue;
    warnings.push_back(formatted("about {:.2g}% of layer {} is cut off flat; widen {}.remap_from",
                                 100 * share, i + 1, NoiseStack::section_key(i)));
  }
  return warnings;
}

}  // namespace spindrift
