#include "export/particle_export.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "export/writers.h"

namespace spindrift {
namespace {

// From Spindrift's axes (right-handed, y up) to the engine's, or back. Both engines are
// left-handed; Unreal has z up.
glm::vec3 swap_axes(glm::vec3 vector, bool unreal) {
  return unreal ? glm::vec3(vector.x, vector.z, vector.y)
                : glm::vec3(vector.x, vector.y, -vector.z);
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

}  // namespace

void PositionExport::validate() const {
  require_extension(path, position_extensions);
  require_space(path, count * sizeof(glm::vec3));
}

void PositionExport::run(const std::function<void(const ParticleSystem::PositionSink&)>& source,
                         const Progress& progress) const {
  PendingFile file(path);
  file.write(extension_of(path) == ".ply"
                 ? ply_header(count)
                 : npy_header(std::array{static_cast<std::uint32_t>(count), 3U}));
  double done = 0;
  source([&](std::span<const glm::vec3> positions) {
    file.write(std::as_bytes(positions));
    done += static_cast<double>(positions.size());
    report_progress(progress, done / static_cast<double>(count), path);
  });
  file.commit();
}

void FieldExport::validate() const {
  require_extension(path, field_extensions);
  if (extension_of(path) == ".fga" && std::max({size.x, size.y, size.z}) > longest_unreal_side) {
    throw InputError("cannot export {}x{}x{} vectors to {}; Unreal takes up to {} a side", size.x,
                     size.y, size.z, printable(path.string()), longest_unreal_side);
  }
  const std::uint64_t bytes_each = extension_of(path) == ".fga" ? 28 : sizeof(glm::vec3);
  require_space(path, bytes_each * size.x * size.y * size.z);
}

// Engines read the field as a texture, so each vector is that of its cell's centre.
std::optional<std::string> FieldExport::run(Backend& backend, const Progress& progress) const {
  const bool unreal = extension_of(path) == ".fga";
  const glm::vec3 corner(static_cast<float>(reach));
  PendingFile file(path);
  if (unreal) {
    file.write(formatted("{},{},{},", size.x, size.y, size.z));
    write_fga(file, std::array{-corner, corner});
  } else {
    const std::array sides{glm::u16vec3(size)};
    file.write("VF_V");
    file.write(std::as_bytes(std::span(sides)));
  }

  std::vector<glm::vec3> centres;
  for (glm::uvec3 cell{0}; cell.z < size.z; ++cell.z, centres.clear()) {
    for (cell.y = 0; cell.y < size.y; ++cell.y) {
      for (cell.x = 0; cell.x < size.x; ++cell.x) {
        const glm::dvec3 share = (glm::dvec3(cell) + 0.5) / glm::dvec3(size);
        centres.push_back(swap_axes((2.0 * share - 1.0) * reach, unreal));
      }
    }
    std::vector<glm::vec3> vectors = field.velocities(backend, centres);
    for (glm::vec3& vector : vectors) vector = swap_axes(vector, unreal);
    unreal ? write_fga(file, vectors) : file.write(std::as_bytes(std::span(vectors)));
    report_progress(progress, (cell.z + 1.0) / size.z, path);
  }
  file.commit();
  if (unreal) return std::nullopt;
  return "In Unity, set the Vector Field Force's Data Encoding to Signed";
}

}  // namespace spindrift
