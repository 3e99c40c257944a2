// The pictures that a shader's channels read.
#pragma once

#include <glm/glm.hpp>
#include <vector>

#include "core/files.h"

namespace spindrift {

// From 0 to 1, as the file has them. The bottom row comes first.
struct Texels {
  glm::ivec2 size{1};
  std::vector<glm::vec4> colours{glm::vec4(0)};
};

// A PNG or a JPEG. One that would not fit in a buffer is halved until it does. Throws InputError.
Texels read_picture(const Path& path);

// 256 by 256 random colours, with the copies between their channels that shaders expect.
Texels noise_picture();

}  // namespace spindrift
