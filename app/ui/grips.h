// Lets the mouse drag a scene's attractors, spheres and emitter around the picture.
#pragma once

#include <glm/vec3.hpp>
#include <string>

namespace spindrift::ui {

class Controls;

class Grips {
 public:
  // Draws their rings. Returns whether one is being dragged, so that the camera should stay still.
  bool update(Controls& controls);

 private:
  std::string held_;  // The parameter's key.
  // In pixels from the cursor, and then its depth, which a drag keeps.
  glm::vec3 hold_{0};
  double moved_at_ = -1e9;  // When the mouse last moved, in seconds.
};

}  // namespace spindrift::ui
