// The GLSL that joins a user's `Particle`, `start`, `meet` and `update` to kernels/user/particle.h.
#pragma once

#include "language/outline.h"

namespace spindrift::language {

struct SwarmEntry {
  // Throws Mistake if any of them has the wrong form.
  explicit SwarmEntry(const Outline& outline);

  std::string start, update;  // Each has a `main`.
  int own_words = 0;
  bool meets = false;
};

}  // namespace spindrift::language
