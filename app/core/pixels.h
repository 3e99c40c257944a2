// A picture in host memory.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

namespace spindrift {

// The first three are sRGB, and the last is linear light. Alpha is premultiplied.
enum class PixelFormat { rgb8, rgba8, rgba16, rgba_half };

// Bottom row first, as OpenGL has it.
struct Image {
  glm::ivec2 size{0};
  std::vector<std::uint8_t> bytes;
  PixelFormat format = PixelFormat::rgb8;
};

constexpr std::size_t bytes_a_pixel(PixelFormat format) {
  return format == PixelFormat::rgb8 ? 3 : format == PixelFormat::rgba8 ? 4 : 8;
}

}  // namespace spindrift
