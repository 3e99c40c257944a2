#include "simulations/noise/layer_survey.h"

#include <algorithm>

#include "simulations/noise/layered_noise.h"

namespace spindrift {
namespace {

// Shapes and masks are meant to have flat parts.
void count_flat_samples(const Layer& layer, std::span<const float> values, LayerSurvey& survey) {
  if (!layer.is_shaped() || layer.blend == Blend::none ||
      (layer.source != LayerSource::noise && layer.source != LayerSource::kernel))
    return;
  // A curve holds what is beyond -1 and 1 there, whatever the clamp.
  const double reach = layer.curve != 0 ? 1 : INFINITY;
  const double lowest = std::max(std::min(layer.clamp.x, layer.clamp.y), -reach) + 1e-6;
  const double highest = std::min(std::max(layer.clamp.x, layer.clamp.y), reach) - 1e-6;
  const double share = 1 / static_cast<double>(values.size());
  for (const float value : values) {
    if (value < lowest) survey.cut_at_bottom += share;
    if (value > highest) survey.cut_at_top += share;
  }
}

void take_thumbnail(std::span<const float> values, Extent size, LayerSurvey& survey) {
  constexpr std::size_t side = LayerSurvey::thumbnail_side;
  for (std::size_t i = 0; i < side * side; ++i) {
    const std::size_t row = size.z / 2 * size.y + i / side * size.y / side;
    survey.thumbnail.at(i) = values[row * size.x + i % side * size.x / side];
  }
}

}  // namespace

std::vector<LayerSurvey> survey_layers(ScratchPool& memory, NoiseFrame frame, Surveyed which) {
  Extent& size = frame.region.size;
  const std::int64_t longest = std::max({size.x, size.y, size.z});
  const std::int64_t side = std::min<std::int64_t>(longest, size.z > 1 ? 64 : 192);
  frame.refine(side, longest);
  for (std::uint32_t* each : {&size.x, &size.y, &size.z})
    *each = std::max<std::int64_t>(*each * side / longest, 1);

  std::vector<LayerSurvey> found(NoiseStack::most_layers);
  std::vector<float> values(size.volume());
  const auto samples = memory.backend().allocate(std::span(values).size_bytes());
  const auto measure = [&](const Layer& layer) {
    LayeredNoise(memory).fill_layer(frame, layer, frame.region, *samples);
    memory.backend().read(*samples, 0, std::as_writable_bytes(std::span(values)));
  };
  for (std::size_t i = 0; i < found.size(); ++i) {
    Layer& layer = frame.stack.layers.at(i);
    const bool counts = layer.is_shaped();
    if (!layer.present || layer.state == LayerState::muted ||
        (!counts && which == Surveyed::shaped_layers))
      continue;
    measure(layer);
    take_thumbnail(values, size, found[i]);
    if (!counts) continue;
    // Terraces are flat on purpose.
    const int terraces = std::exchange(layer.terraces, 0);
    if (terraces > 0) measure(layer);
    count_flat_samples(layer, values, found[i]);
    layer.terraces = terraces;
  }
  return found;
}

}  // namespace spindrift
