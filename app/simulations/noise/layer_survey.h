// A coarse look at each layer of a stack.
#pragma once

#include "simulations/noise/noise_frame.h"

namespace spindrift {

struct LayerSurvey {
  static constexpr std::size_t thumbnail_side = 32;

  // The shares of its samples that its shaping cuts off flat.
  double cut_at_bottom = 0, cut_at_top = 0;
  // From -1 to 1, top row first. Of a volume, it shows the middle slice.
  std::array<float, thumbnail_side * thumbnail_side> thumbnail{};

  [[nodiscard]] double cut() const { return cut_at_bottom + cut_at_top; }
};

enum class Surveyed { shaped_layers, all_layers };

// One for each of the stack's places, from a coarse grid over the frame's region. It waits for the
// device.
std::vector<LayerSurvey> survey_layers(ScratchPool& memory, NoiseFrame frame, Surveyed which);

}  // namespace spindrift
