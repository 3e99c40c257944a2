// How particles reach the picture, for the kernels that add up their light.
#pragma once

#include <glm/glm.hpp>

namespace spindrift {

struct Lens {
  static constexpr float nearest = 0.05F;

  // The size of the buffer that splats are added up in.
  static std::size_t light_bytes(glm::ivec2 size);

  glm::mat4 to_clip{1};
  glm::ivec2 size{1};
  // How bright a particle at depth 1 makes its pixel, where 1 is white.
  float brightness = 1;
  glm::vec3 eye{0};
  float aperture = 0;   // Its radius, in the scene's units.
  float focus = 1;      // The depth that is sharp.
  float shutter = 0;    // Seconds of its path that a particle lights, if there are few enough.
  unsigned sample = 0;  // Which sub-frame this is.
};

}  // namespace spindrift
