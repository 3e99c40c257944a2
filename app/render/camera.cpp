#include "render/camera.h"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

namespace spindrift {

void OrbitCamera::describe(Binder& binder) {
  binder.section("camera", "Camera");
  binder.number({"yaw", "Yaw", "Degrees around the scene. Drag the picture sideways."}, yaw,
                {-180, 180});
  binder.number({"pitch", "Pitch", "Degrees above the horizon. Drag the picture up or down."},
                pitch, {-89, 89});
  binder.number({"distance", "Distance", "From the centre. Scroll over the picture."}, distance,
                {0.2, 40, Scale::logarithmic});
  binder.number({"height", "Height", "Of the centre that the camera looks at."}, height, {-2, 2});
  binder.number({"spin", "Spin", "Degrees a second that the camera circles by itself."}, spin,
                {-30, 30});
}

void OrbitCamera::move(const Gesture& gesture) {
  constexpr double degrees_a_height = 150;
  yaw = std::remainder(yaw - gesture.drag.x * degrees_a_height, 360);
  pitch += gesture.drag.y * degrees_a_height;
  distance /= gesture.zoom();
}

Viewpoint OrbitCamera::viewpoint(double aspect, double spun, double nearest) const {
  const double around = glm::radians(yaw + spun);
  const double up = glm::radians(pitch);
  const glm::dvec3 centre(0, height, 0);
  const glm::dvec3 eye =
      centre + distance * glm::dvec3(std::sin(around) * std::cos(up), std::sin(up),
                                     std::cos(around) * std::cos(up));
  const glm::dmat4 to_view = glm::lookAt(eye, centre, glm::dvec3(0, 1, 0));
  const glm::dmat3 axes = glm::transpose(to_view);
  return {eye, -axes[2], axes[0], axes[1],
          glm::infinitePerspective(2 * std::atan(0.5 / focal_length), aspect, nearest) * to_view};
}

}  // namespace spindrift
