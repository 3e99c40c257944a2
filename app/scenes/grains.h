// The grains scene: a box of spheres that collide.
#pragma once

#include "scenes/scene.h"

namespace spindrift {

SceneType grains_scene();

}  // namespace spindrift
