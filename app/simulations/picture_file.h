// Decodes a PNG or a JPEG.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

#include "core/files.h"

namespace spindrift {

struct PictureFile {
  glm::ivec2 size;
  std::unique_ptr<std::uint16_t, void (*)(void*)> levels;  // Top row first.
};

// Two channels are grey and alpha, and four are RGBA. Throws InputError.
PictureFile read_picture_file(const Path& path, int channels, std::int64_t most_pixels);
// The same from the file's bytes. `path` is for errors.
PictureFile decode_picture(std::string_view file, const Path& path, int channels,
                           std::int64_t most_pixels);

}  // namespace spindrift
