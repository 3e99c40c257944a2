#include "simulations/shader/pictures.h"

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
#include "simulations/seed.h"

namespace spindrift {

Texels read_picture(const Path& path) {
  constexpr std::int64_t most_read = 64 << 20;
  constexpr std::int64_t most_kept = 8 << 20;
  const std::string file = read_file(path, 256 << 20);
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
  const auto length = static_cast<int>(file.size());
  glm::ivec2 size(0);
  if (stbi_info_from_memory(bytes, length, &size.x, &size.y, nullptr) != 0 &&
      std::int64_t{size.x} * size.y > most_read)
    throw InputError("{} has over {} pixels", printable(path.string()), short_count(most_read));
  const Handle<stbi_us*, stbi_image_free> levels(
      stbi_load_16_from_memory(bytes, length, &size.x, &size.y, nullptr, 4));
  if (!levels) throw InputError("{} is not a whole PNG or JPEG picture", printable(path.string()));

  int shrink = 1;
  while (std::int64_t{size.x} * size.y > most_kept * shrink * shrink) shrink *= 2;
  Texels picture{glm::max(size / shrink, 1), {}};
  picture.colours.reserve(std::int64_t{picture.size.x} * picture.size.y);
  for (int row = picture.size.y - 1; row >= 0; --row) {
    for (int column = 0; column < picture.size.x; ++column) {
      glm::vec4 sum(0);
      for (int i = 0; i < shrink * shrink; ++i) {
        const glm::ivec2 at = glm::min(
            glm::ivec2(column, row) * shrink + glm::ivec2(i % shrink, i / shrink), size - 1);
        const stbi_us* level = levels.get() + 4 * (std::int64_t{at.y} * size.x + at.x);
        sum += glm::vec4(level[0], level[1], level[2], level[3]);
      }
      picture.colours.push_back(sum / (65535.0F * static_cast<float>(shrink * shrink)));
    }
  }
  return picture;
}

// Green and alpha are red and blue again, from 37 along and 17 up. Shaders make 3D noise of that.
Texels noise_picture() {
  constexpr int side = 256;
  Texels picture{glm::ivec2(side), std::vector<glm::vec4>(std::size_t{side} * side)};
  Seeds seeds(0, 0);
  for (int i = 0; i < side * side; ++i) {
    glm::vec4& own = picture.colours[i];
    glm::vec4& copy = picture.colours[(i / side + 17) % side * side + (i + 37) % side];
    copy.g = own.r = static_cast<float>(seeds.next() >> 24) / 255;
    copy.a = own.b = static_cast<float>(seeds.next() >> 24) / 255;
  }
  return picture;
}

}  // namespace spindrift
