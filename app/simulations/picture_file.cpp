#include "simulations/picture_file.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {

PictureFile read_picture_file(const Path& path, int channels, std::int64_t most_pixels) {
  return decode_picture(read_file(path, 256 << 20), path, channels, most_pixels);
}

PictureFile decode_picture(std::string_view file, const Path& path, int channels,
                           std::int64_t most_pixels) {
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
  const auto length = static_cast<int>(file.size());
  glm::ivec2 size(0);
  if (stbi_info_from_memory(bytes, length, &size.x, &size.y, nullptr) != 0 &&
      std::int64_t{size.x} * size.y > most_pixels)
    throw InputError("{} has over {} pixels", printable(path.string()), rounded_count(most_pixels));
  stbi_us* levels = stbi_load_16_from_memory(bytes, length, &size.x, &size.y, nullptr, channels);
  if (levels == nullptr)
    throw InputError("{} is not a whole PNG or JPEG picture", printable(path.string()));
  return {size, {levels, stbi_image_free}};
}

}  // namespace spindrift
