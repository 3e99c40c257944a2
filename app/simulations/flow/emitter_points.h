// A picture or a mesh as a table of points, each as likely a birthplace as any other.
#pragma once

#include "simulations/flow/flow_params.h"

namespace spindrift {

struct EmitterPoints {
  // Throws InputError, naming the file.
  static EmitterPoints of(const EmitterParams& emitter);
  // Whether `of` would give both the same.
  static bool are_same(const EmitterParams& one, const EmitterParams& other);

  // In a random order, and within -1 and 1. In w is a colour's bytes, as a palette has them.
  std::vector<glm::vec4> points;
  glm::vec3 jitter{0};  // Half the room between neighbours.
  double area = 0;      // Of what emits, as it is seen from one side.
  bool is_surface = false, has_colours = false;
};

}  // namespace spindrift
