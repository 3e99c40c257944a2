// Makes a textured mesh of a grid of heights.
#pragma once

#include "io/mesh.h"

namespace spindrift {

// It takes a region's maps band by band, top row first.
class TerrainMesher {
 public:
  static constexpr std::uint32_t most_samples = 8193, most_vertices = 4097;  // Along a side.

  // There is a vertex at every `step`th sample, and at the last. `corner` is the first sample's
  // place and `spacing` the distance to the next. A value of 1 stands `height` spacings high.
  struct Layout {
    Extent size;
    std::uint32_t step;
    glm::dvec2 corner;
    double spacing, height;
  };
  static std::uint32_t vertices_along(std::uint32_t samples, std::uint32_t step) {
    return (samples + step - 2) / step + 1;
  }

  explicit TerrainMesher(const Layout& layout) : layout_(layout) {}

  // For the height, the normal and the colour.
  void add(MapKind map, std::uint32_t first_row, std::span<const std::byte> rows);
  Mesh finish();

 private:
  Layout layout_;
  Mesh mesh_;
  std::vector<std::uint8_t> rgb_;
};

}  // namespace spindrift
