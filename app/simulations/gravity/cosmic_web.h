// A ball of a flat, expanding universe, whose density varies by Spindrift's own noise.
#pragma once

#include "simulations/gravity/bodies.h"
#include "simulations/gravity/gravity_params.h"

namespace spindrift {

// Its mass and the constant of gravity are 1. `backend` must outlast the result.
Start cosmic_web(const StartParams& params, Backend& backend);

}  // namespace spindrift
