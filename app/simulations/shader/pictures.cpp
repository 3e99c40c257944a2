#include "simulations/shader/pictures.h"

#include "simulations/picture_file.h"
#include "simulations/seed.h"

namespace spindrift {

Texels read_picture(const Path& path) {
  constexpr std::int64_t most_kept = 8 << 20;
  const auto [size, levels] = read_picture_file(path, 4, 64 << 20);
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
        const std::uint16_t* level = levels.get() + 4 * (std::int64_t{at.y} * size.x + at.x);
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
