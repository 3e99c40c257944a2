// A camera that orbits a point on the y axis.
#pragma once

#include <glm/glm.hpp>

#include "params/schema.h"

namespace spindrift {

// What the mouse did in one frame. Distances are in picture heights, with y down.
struct Gesture {
  glm::dvec2 drag{0};
  double wheel = 0;      // Notches; positive zooms in.
  glm::dvec2 cursor{0};  // From the picture's centre.
  double aspect = 1;

  // How much larger the wheel makes things.
  [[nodiscard]] double zoom() const { return glm::pow(1.15, wheel); }
};

struct Viewpoint {
  glm::vec3 eye, forward, right, up;
  glm::mat4 to_clip;
};

struct OrbitCamera {
  // How far a thing of height 1 must be to fill the picture's height.
  static constexpr float focal_length = 1.5F;

  double yaw = 30;
  double pitch = 20;
  double distance = 6.5;
  double height = 0;
  double spin = 3;

  void describe(Binder& binder);
  void move(const Gesture& gesture);

  // `spun` is the degrees that `spin` has added to the yaw so far.
  [[nodiscard]] Viewpoint viewpoint(double aspect, double spun, double nearest) const;

  bool operator==(const OrbitCamera&) const = default;
};

}  // namespace spindrift
