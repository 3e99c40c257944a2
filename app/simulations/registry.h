// The kinds of simulation that there are.
#pragma once

#include "simulations/type.h"

namespace spindrift {

std::span<const SimulationType> simulation_types();
const SimulationType& type_of(const Settings& settings);

}  // namespace spindrift
