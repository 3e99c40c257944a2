#include "simulations/registry.h"

#include <algorithm>

namespace spindrift {

// Calls `NAME_type()`, which the simulation's own folder defines.
#define REGISTERED(name)                 \
  [] {                                   \
    extern SimulationType name##_type(); \
    return name##_type();                \
  }()

// In the order that the panel shows them.
std::span<const SimulationType> simulation_types() {
  // clang-format off
  static const std::array types{
      REGISTERED(flow),
      REGISTERED(grains),
      REGISTERED(gravity),
      REGISTERED(field),
      REGISTERED(terrain),
      REGISTERED(clouds),
      REGISTERED(solid),
      REGISTERED(shader),
      REGISTERED(swarm),
      REGISTERED(arrays),
  };
  // clang-format on
  return types;
}

const SimulationType& type_of(const Settings& settings) {
  return *std::ranges::find(simulation_types(), &settings.schema(),
                            [](const SimulationType& type) { return &type.schema; });
}

}  // namespace spindrift
