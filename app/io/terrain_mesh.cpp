#include "io/terrain_mesh.h"

#include "io/png.h"
#include "io/writers.h"

namespace spindrift {

void TerrainMesher::add(MapKind map, std::uint32_t first_row, std::span<const std::byte> rows) {
  const glm::uvec2 size(layout_.size.x, layout_.size.y);
  const std::span words = as_elements<std::uint32_t>(rows);
  rgb_.resize(std::size_t{3} * size.x * size.y);
  const auto has_vertex = [&](glm::uvec2 at, int axis) {
    return at[axis] % layout_.step == 0 || at[axis] == size[axis] - 1;
  };
  for (glm::uvec2 at(0, first_row); const std::uint32_t word : words) {
    if (map == MapKind::colour) {
      std::memcpy(&rgb_[(std::size_t{size.y - 1 - at.y} * size.x + at.x) * 3], &word, 3);
    } else if (has_vertex(at, 1) && has_vertex(at, 0) && map == MapKind::height) {
      const glm::dvec2 place = layout_.corner + glm::dvec2(at);
      mesh_.positions.emplace_back(
          glm::dvec3(place.x, std::bit_cast<float>(word) * layout_.height, place.y) *
          layout_.spacing);
      mesh_.texture_coordinates.push_back((glm::vec2(at) + 0.5F) / glm::vec2(size));
    } else if (has_vertex(at, 1) && has_vertex(at, 0)) {
      const glm::vec3 normal = unpacked_normal(word);
      mesh_.normals.push_back(glm::normalize(glm::vec3(normal.x, normal.z, normal.y)));
    }
    if (++at.x == size.x) at = {0, at.y + 1};
  }
}

Mesh TerrainMesher::finish() {
  const std::uint32_t columns = vertices_along(layout_.size.x, layout_.step);
  for (std::uint32_t below = columns; below < mesh_.positions.size(); ++below) {
    if (below % columns == columns - 1) continue;
    const std::uint32_t above = below - columns;
    mesh_.triangles.insert(mesh_.triangles.end(),
                           {{above, below, above + 1}, {above + 1, below, below + 1}});
  }
  mesh_.texture_png =
      encode_png({{layout_.size.x, layout_.size.y}, std::move(rgb_)}, PngEffort::quick);
  return std::move(mesh_);
}

}  // namespace spindrift
