// Meshes of triangles, and their formats.
#pragma once

#include "core/files.h"
#include "simulations/simulation.h"

namespace spindrift {

// Right-handed, with y up. It has either colours, or a texture and its coordinates.
struct Mesh {
  std::vector<glm::vec3> positions, normals;
  std::vector<glm::uvec3> triangles;           // Anticlockwise from outside.
  std::vector<glm::vec3> colours;              // With gamma 2.
  std::vector<glm::vec2> texture_coordinates;  // From the top left.
  std::string texture_png;

  // Joins the vertices that are at one position. Each normal is the mean of its triangles', by
  // area.
  static Mesh welded(std::span<const ParticleVertex> vertices);
};

// Such as "island-flow.png" beside "island.glb".
Path path_beside(const Path& path, std::string_view map);

void write_glb(const Mesh& mesh, const Path& path, PendingFiles& files);
// With a texture, it also writes a .mtl and the map called colour.
void write_obj(const Mesh& mesh, const Path& path, PendingFiles& files);

}  // namespace spindrift
