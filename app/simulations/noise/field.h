// The field scene: a square slice of animated noise, seen from above.
#pragma once

#include "simulations/looks.h"
#include "simulations/noise/noise_simulation.h"

namespace spindrift {

struct FieldParams {
  static constexpr std::string_view scene = "field";

  NoiseStack stack;
  std::uint32_t resolution = 2048;
  MapLook look;

  void describe(Binder& binder);
  [[nodiscard]] NoiseLayout layout() const { return {{resolution, resolution}}; }
};

}  // namespace spindrift
