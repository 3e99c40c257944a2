// Lets the mouse drag a scene's attractors, spheres and emitter around the picture.
#pragma once

#include "params/settings.h"

namespace spindrift::ui {

class Controls;

class Gizmos {
 public:
  // Draws their rings. Returns whether one is being dragged, so that the camera should stay still.
  // The picture is shown that share of its width to the right.
  bool update(Controls& controls, float picture_shift);

 private:
  // Those of the scene as it was last seen.
  std::optional<Settings> seen_;
  std::vector<Gizmo> gizmos_;
  const Parameter* held_ = nullptr;
  // In pixels from the cursor, and then its depth, which a drag keeps.
  glm::vec3 hold_{0};
  double moved_at_ = -1e9;  // When the mouse last moved, in seconds.
};

}  // namespace spindrift::ui
