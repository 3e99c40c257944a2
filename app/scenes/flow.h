// The flow scene: glowing particles carried by divergence-free noise.
#pragma once

#include "scenes/scene.h"

namespace spindrift {

SceneType flow_scene();

}  // namespace spindrift
