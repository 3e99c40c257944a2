// Reads a picture or a heightmap as values.
#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "core/files.h"

namespace spindrift {

struct Heightmap {
  static constexpr std::uint32_t most_samples = 8193 * 8193;

  glm::uvec2 size{0};
  std::vector<float> values;  // Top row first. Black is -1 and white is 1.
};

// A .r16, .raw or .npy as an export writes it, or else a PNG or a JPEG. Throws InputError.
Heightmap read_heightmap(const Path& path);

}  // namespace spindrift
