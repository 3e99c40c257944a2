// The terrain scene: noise as the heights of a landscape without end.
#pragma once

#include "scenes/scene.h"

namespace spindrift {

SceneType terrain_scene();

}  // namespace spindrift
