// Sizes a preset for the device, by timing frames that nobody sees.
#pragma once

#include "scenes/lab.h"

namespace spindrift {

// Raises the running scene from its smallest to the largest that holds 30 frames a second and
// leaves half the memory free. The lab must be running what is wanted.
void fit_to_device(Lab& lab);

}  // namespace spindrift
