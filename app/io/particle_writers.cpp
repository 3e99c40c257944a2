#include "io/particle_writers.h"

#include <glm/gtc/type_precision.hpp>

#include "core/format.h"
#include "io/writers.h"

namespace spindrift {

std::string npy_positions_header(std::int64_t count) {
  return npy_header(std::array{static_cast<std::uint32_t>(count), 3U});
}

std::string ply_header(std::int64_t count) {
  return formatted(
      "ply\nformat binary_little_endian 1.0\nelement vertex {}\n"
      "property float x\nproperty float y\nproperty float z\nend_header\n",
      count);
}

// A unit is a metre, and Unreal counts centimetres. Every number is followed by a comma.
void write_fga(FileWriter& file, std::span<const glm::vec3> vectors) {
  std::string text;
  for (const glm::dvec3 metres : vectors) {
    const glm::dvec3 each = metres * 100.0;
    append(text, "\n{:.4f},{:.4f},{:.4f},", each.x, each.y, each.z);
  }
  file.write(text);
}

void begin_fga(FileWriter& file, glm::uvec3 size, float reach) {
  file.write(formatted("{},{},{},", size.x, size.y, size.z));
  write_fga(file, std::array{glm::vec3(-reach), glm::vec3(reach)});
}

void begin_vf(FileWriter& file, glm::uvec3 size, float /*reach*/) {
  const std::array sides{glm::u16vec3(size)};
  file.write("VF_V");
  file.write(std::as_bytes(std::span(sides)));
}

void write_vf(FileWriter& file, std::span<const glm::vec3> vectors) {
  file.write(std::as_bytes(vectors));
}

}  // namespace spindrift
