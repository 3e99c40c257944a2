// The field scene: a square slice of animated noise, seen from above.
#pragma once

#include "engine/noise_stack.h"
#include "render/map.h"
#include "scenes/scene.h"

namespace spindrift {

struct FieldSceneParams {
  static constexpr std::string_view scene = "field";

  NoiseStack stack;
  std::uint32_t resolution = 2048;
  MapLook look;

  void describe(Binder& binder);
};

SceneType field_scene();

}  // namespace spindrift
