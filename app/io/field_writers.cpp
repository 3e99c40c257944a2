#include "io/field_writers.h"

#include <glm/gtc/type_precision.hpp>

#include "core/format.h"

namespace spindrift {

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
