// The clouds scene: a volume of animated noise as a layer of cloud, or one slice of it.
#pragma once

#include "scenes/scene.h"

namespace spindrift {

SceneType clouds_scene();

}  // namespace spindrift
