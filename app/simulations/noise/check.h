// What `verify` runs of the noise: every kind, and a stack of layers.
#pragma once

#include "simulations/type.h"

namespace spindrift {

std::vector<Check> check_noises(const SimulationType& type, Backend& backend);

}  // namespace spindrift
