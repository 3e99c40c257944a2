// Reads a mesh's triangles, through Assimp.
#pragma once

#include <array>
#include <glm/glm.hpp>
#include <vector>

#include "core/files.h"

namespace spindrift {

struct MeshFile {
  static constexpr std::array<std::string_view, 5> extensions{".obj", ".gltf", ".glb", ".ply",
                                                              ".stl"};
  static constexpr std::uintmax_t largest = 512 << 20;

  struct Vertex {
    glm::vec3 position, colour;  // The colour is sRGB.
  };

  std::vector<Vertex> vertices;  // Three for each triangle, where the file's nodes place them.
  bool has_colours = false;      // Whether any come from its vertices, or its materials differ.
};

bool is_mesh_file(const Path& path);
// Throws InputError.
MeshFile read_mesh_file(const Path& path);

}  // namespace spindrift
