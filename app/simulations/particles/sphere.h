// A solid ball among particles. One of no radius is not there.
#pragma once

#include <glm/vec3.hpp>

namespace spindrift {

struct Sphere {
  double radius = 0;
  glm::dvec3 position{0};
};

}  // namespace spindrift
