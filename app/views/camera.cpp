#include "views/camera.h"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "simulations/lens.h"

namespace spindrift {

void move(OrbitCamera& camera, const Gesture& gesture) {
  constexpr double degrees_a_height = 150;
  camera.yaw = std::remainder(camera.yaw - gesture.drag.x * degrees_a_height, 360);
  camera.pitch += gesture.drag.y * degrees_a_height;
  camera.distance /= gesture.zoom();
  const glm::dvec3 moved = -gesture.pan * (camera.distance / OrbitCamera::focal_length);
  camera.height += moved.y;
  camera.pan += glm::dvec2(moved.x, moved.z);
}

Viewpoint viewpoint_of(const OrbitCamera& camera, double aspect, double spun) {
  const double around = glm::radians(camera.yaw + spun);
  const double up = glm::radians(camera.pitch);
  const glm::dvec3 centre(camera.pan.x, camera.height, camera.pan.y);
  const glm::dvec3 eye =
      centre + camera.distance * glm::dvec3(std::sin(around) * std::cos(up), std::sin(up),
                                            std::cos(around) * std::cos(up));
  const glm::dmat4 to_view = glm::lookAt(eye, centre, glm::dvec3(0, 1, 0));
  const glm::dmat3 axes = glm::transpose(to_view);
  return {eye, -axes[2], axes[0], axes[1],
          glm::infinitePerspective(2 * std::atan(0.5 / OrbitCamera::focal_length), aspect,
                                   double{Lens::nearest}) *
              to_view};
}

}  // namespace spindrift
