#include "simulations/noise/noise_grid.h"

#include "core/error.h"
#include "core/text.h"
#include "simulations/noise/layer_survey.h"

namespace spindrift {

Grid::Shape NoiseGrid::shape() const {
  return {.region = shown_,
          .dimensions = frame_.stack.kernel ? 4 : frame_.stack.space.dimensions,
          .height = frame_.stack.height,
          .slice = slice_,
          .has_gradients = !frame_.stack.kernel,
          .has_levels = frame_.stack.levels != glm::dvec2(-1, 1),
          .scene = frame_.scene};
}

void NoiseGrid::refine(glm::i64vec4 origin, std::int64_t samples, std::int64_t in_place_of) {
  frame_.region.origin = origin;
  frame_.refine(samples, in_place_of);
}

void NoiseGrid::fill(ScratchPool& memory, const Region& region, Buffer& samples) {
  LayeredNoise(memory).fill(frame_, region, samples);
}

void NoiseGrid::sample(ScratchPool& memory, const Points& points, Sampling results) {
  LayeredNoise(memory).sample(frame_, points, results);
}

// A clamp that the user has moved cuts off what it was meant to.
std::vector<std::string> NoiseGrid::warnings(ScratchPool& memory, const Region& region) const {
  NoiseFrame part = frame_;
  part.region = region;
  std::vector<std::string> warnings;
  const std::vector<LayerSurvey> surveys = survey_layers(memory, part, Surveyed::shaped_layers);
  for (std::size_t i = 0; i < surveys.size(); ++i) {
    const Layer& layer = frame_.stack.layers.at(i);
    const bool is_empty = layer.source == LayerSource::image
                              ? layer.figure.file.empty()
                              : layer.source == LayerSource::kernel && !frame_.stack.kernel;
    if (layer.present && layer.state != LayerState::muted && is_empty)
      warnings.push_back(
          formatted("layer {} has no {}, so it is 0 everywhere", i + 1, layer.kind_name()));
    const double share = surveys[i].cut();
    if (share == 0 || layer.clamp != Layer().clamp) continue;
    warnings.push_back(formatted("about {:.2g}% of layer {} is cut off flat; widen {}.remap_from",
                                 100 * share, i + 1, NoiseStack::section_key(i)));
  }
  return warnings;
}

std::size_t NoiseGrid::layer_called(std::string_view name) const {
  std::vector<std::string> known;
  for (const bool by_number : {false, true}) {
    for (std::size_t i = 0; i < NoiseStack::most_layers; ++i) {
      const Layer& layer = frame_.stack.layers.at(i);
      const std::string called = by_number ? std::to_string(i + 1) : layer.name;
      if (!layer.present || called.empty()) continue;
      if (called == name) return i;
      known.push_back(called);
    }
  }
  throw InputError("no layer is called '{}'; there are {}", printable(name),
                   printable(join(known, ", ")));
}

void NoiseGrid::fill_layer(ScratchPool& memory, std::size_t layer, const Region& region,
                           Buffer& samples) {
  LayeredNoise(memory).fill_layer(frame_, frame_.stack.layers.at(layer), region, samples);
}

}  // namespace spindrift
