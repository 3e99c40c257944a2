// Sizes a preset for the device, by timing frames that nobody sees.
#pragma once

#include "lab/reduction.h"
#include "lab/running_scene.h"

namespace spindrift {

// A job that raises the scene from `reduction` to the largest size that holds 30 frames a second
// and leaves half the memory free. Returns the one that it leaves running.
Reduction fit_to_device(RunningScene& scene, const Settings& settings, const Reduction& reduction);

}  // namespace spindrift
