// Streams a box of a grid of any size into files, a band at a time.
#pragma once

#include "io/engines.h"
#include "io/task.h"
#include "params/parameter.h"
#include "simulations/grid.h"

namespace spindrift {

// From names with commas between, or "all". Throws InputError.
std::vector<MapKind> maps_named(std::string_view list);

struct GridExport {
  static constexpr std::uint32_t usual_mesh_side = 1025;
  static constexpr Range widths{0.01, 1e6, Scale::logarithmic};

  Path path;  // Its extension gives the format.
  std::shared_ptr<Grid> grid;
  Region region = grid->shape().region;
  bool volume = false;             // Whether the file has a depth, even if that is 1.
  std::optional<Green> normals{};  // A normal map, in place of the heights.
  std::size_t band_samples = 1 << 21;

  // Up to four layers for red, green, blue and alpha, with commas between. "all" is the whole
  // stack.
  std::string packed{};
  std::vector<MapKind> maps{};  // Each is a PNG beside `path`.
  Green green = Green::up;      // Of the map of normals among them.
  const Engine* engine = nullptr;
  double metres_a_scene = grid->shape().scene.width;
  glm::dvec2 mesh_centre =
      glm::dvec2(region.origin) +
      glm::dvec2(region.size.x / 2, region.size.y / 2);  // The sample at its origin.
  // Samples from one of a mesh's vertices to the next. If it is zero, the least power of two that
  // keeps to the usual side.
  std::uint32_t mesh_step = 0;

  // Changes the size, and scales the grid so that the width covers what it covered before. An odd
  // width reaches the far edge itself, as engines' heightmaps do.
  void fit_to(Extent size);
  // Takes its units and its direction of green.
  void suit(const Engine& target);

  // Besides `path`.
  [[nodiscard]] std::vector<Path> other_files() const;
  // What the engine must be told, if there is one.
  [[nodiscard]] std::string advice() const;
  // Throws InputError if the files could not be written: wrong type, no access or no room.
  void validate() const;

  // Only an export that finishes touches its files. Returns what the user should know.
  std::optional<std::string> run(Backend& backend, const Progress& progress) const;
};

}  // namespace spindrift
