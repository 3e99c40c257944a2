// What each engine wants of a terrain, and what its importer must be told.
#pragma once

#include <span>

#include "io/writers.h"

namespace spindrift {

// An exported terrain, in metres.
struct TerrainScale {
  glm::uvec2 samples;
  double spacing;
  double height;  // Of a value of 1.

  [[nodiscard]] glm::dvec2 size() const { return glm::dvec2(samples - 1U) * spacing; }
};

struct Engine {
  std::string_view name;
  std::array<std::string_view, 2> heightmaps;  // The extensions that it takes, the best first.
  bool prefers_mesh;
  std::uint32_t side;
  Green green;
  double width;  // Of the scene, in metres. Zero is one for each of its own samples.
  std::string (*heightmap_advice)(const TerrainScale& scale);
  std::string_view mesh_advice;
};

std::span<const Engine> engines();
std::span<const std::string_view> engine_names();

}  // namespace spindrift
