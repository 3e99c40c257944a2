#include "io/mesh.h"

#include <oneapi/tbb/parallel_sort.h>

#include <glm/packing.hpp>
#include <numeric>

namespace spindrift {

Mesh Mesh::welded(std::span<const ParticleVertex> vertices) {
  std::vector<std::uint32_t> order(vertices.size());
  std::iota(order.begin(), order.end(), 0);
  tbb::parallel_sort(order, [&](std::uint32_t a, std::uint32_t b) {
    const glm::vec3& first = vertices[a].position;
    const glm::vec3& second = vertices[b].position;
    return std::tie(first.y, first.z, first.x) < std::tie(second.y, second.z, second.x);
  });

  Mesh mesh;
  mesh.triangles.resize(vertices.size() / 3);
  for (const std::uint32_t index : order) {
    const ParticleVertex& vertex = vertices[index];
    if (mesh.positions.empty() || vertex.position != mesh.positions.back()) {
      mesh.positions.push_back(vertex.position);
      mesh.colours.emplace_back(glm::unpackUnorm4x8(vertex.colour));
    }
    mesh.triangles[index / 3][static_cast<int>(index % 3)] = mesh.positions.size() - 1;
  }

  // A speck's triangles may cancel, and a normal must still have a length of 1.
  mesh.normals.assign(mesh.positions.size(), {0, 1e-15F, 0});
  for (const glm::uvec3& corners : mesh.triangles) {
    const glm::vec3& first = mesh.positions[corners.x];
    const glm::vec3 across =
        glm::cross(mesh.positions[corners.y] - first, mesh.positions[corners.z] - first);
    for (int i = 0; i < 3; ++i) mesh.normals[corners[i]] += across;
  }
  for (glm::vec3& normal : mesh.normals) normal = glm::normalize(normal);
  return mesh;
}

Path path_beside(const Path& path, std::string_view map) {
  return Path(path).replace_extension().concat("-").concat(map).concat(".png");
}

}  // namespace spindrift
