// Writes pictures as PNG.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

#include "core/files.h"

namespace spindrift {

// sRGB bytes, three a pixel, bottom row first as OpenGL has them.
struct Image {
  glm::ivec2 size{0};
  std::vector<std::uint8_t> rgb;
};

enum class PngEffort { quick, small };

std::string encode_png(const Image& image, PngEffort effort);
void write_png(const Path& path, const Image& image);

}  // namespace spindrift
