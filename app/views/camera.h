// A camera that orbits a point.
#pragma once

#include <glm/glm.hpp>

#include "simulations/looks.h"

namespace spindrift {

// What the mouse did in one frame. Distances are in picture heights, with y down.
struct Gesture {
  glm::dvec2 drag{0};
  double wheel = 0;      // Notches; positive zooms in.
  glm::dvec2 cursor{0};  // From the picture's centre.
  double aspect = 1;
  glm::dvec3 pan{0};     // A drag with another button, along the scene's axes.
  bool is_held = false;  // The left button.

  // How much larger the wheel makes things.
  [[nodiscard]] double zoom() const { return glm::pow(1.15, wheel); }
};

struct Viewpoint {
  glm::vec3 eye, forward, right, up;
  glm::mat4 to_clip;
};

void move(OrbitCamera& camera, const Gesture& gesture);
// `spun` is the degrees that the camera's spin has added to its yaw so far.
Viewpoint viewpoint_of(const OrbitCamera& camera, double aspect, double spun);

}  // namespace spindrift
