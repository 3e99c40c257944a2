// The systems that a run can begin from.
#pragma once

#include "simulations/gravity/bodies.h"
#include "simulations/gravity/gravity_params.h"

namespace spindrift {

// Those that it makes have a mass of 1, and speeds that suit the constant and the softening.
// `backend` computes the web's noise, and must outlast the result. Throws InputError for a bad
// file.
Start start_of(const GravityParams& params, Backend& backend);

}  // namespace spindrift
