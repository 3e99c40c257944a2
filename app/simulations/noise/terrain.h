// The terrain scene: noise as the heights of a landscape without end.
#pragma once

#include "simulations/looks.h"
#include "simulations/noise/noise_simulation.h"

namespace spindrift {

enum class Climate { alpine, desert, tropical, volcanic };

struct TerrainParams {
  static constexpr std::string_view scene = "terrain";

  TerrainParams();

  void describe(Binder& binder);

  // With that lead, most of the grid lies in view.
  [[nodiscard]] NoiseLayout layout() const {
    return {.size = {resolution, resolution},
            .velocity = outdoors.velocity() * stack.height,
            .lead = outdoors.forward() * (0.4 * resolution)};
  }

  NoiseStack stack;
  std::uint32_t resolution = 4096;
  Climate climate = Climate::alpine;
  double water = -0.12;
  double snow = 0.3;
  Outdoors outdoors;
};

}  // namespace spindrift
