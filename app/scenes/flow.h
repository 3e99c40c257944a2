// The flow scene: glowing particles carried by divergence-free noise.
#pragma once

#include "engine/flow_params.h"
#include "scenes/scene.h"

namespace spindrift {

struct FlowSceneParams {
  static constexpr std::string_view scene = "flow";

  FlowParams flow;
  double exposure = 0;
  double bloom = 0.3;
  OrbitCamera camera;

  void describe(Binder& binder);
};

SceneType flow_scene();

}  // namespace spindrift
