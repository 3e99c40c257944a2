// The field scene: a square slice of animated noise, coloured by a palette.
#pragma once

#include "engine/noise_params.h"
#include "params/palette.h"
#include "scenes/scene.h"

namespace spindrift {

struct FieldSceneParams {
  static constexpr std::string_view scene = "field";

  NoiseParams noise;
  std::uint32_t resolution = 2048;
  Palette palette = palette_named("tide");
  double contrast = 2;
  double relief = 0;
  int contours = 0;

  void describe(Binder& binder);
};

SceneType field_scene();

}  // namespace spindrift
