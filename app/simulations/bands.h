// Cuts a grid of any size into boxes that one launch can fill, and that follow each other in
// memory.
#pragma once

#include <algorithm>

#include "simulations/grid.h"

namespace spindrift {

// Calls `visit(region)` for each band of about `samples`, in order. Bands are whole slices where
// they fit, else whole rows: with `apron` more on each side, a whole number of the kernels' strips.
template <class Visit>
void for_each_band(const Region& whole, std::size_t samples, std::uint32_t apron,
                   const Visit& visit) {
  constexpr std::uint32_t strip = 32;
  const Extent size = whole.size;
  const auto fitting = [&](std::size_t each) {
    return static_cast<std::uint32_t>(std::clamp<std::size_t>(samples / each, 1, max_groups));
  };
  std::uint32_t rows = fitting(size.x);
  if (rows >= strip && rows < size.y) rows = rows / strip * strip - 2 * apron;
  rows = std::min({rows, size.y, max_groups - 2 * apron});
  const std::uint32_t slices = rows < size.y ? 1 : fitting(std::size_t{rows} * size.x);

  for (std::uint32_t z = 0; z < size.z; z += slices) {
    for (std::uint32_t y = 0; y < size.y; y += rows) {
      visit(Region{whole.origin + glm::i64vec4(0, y, z, 0),
                   {size.x, std::min(rows, size.y - y), std::min(slices, size.z - z)}});
    }
  }
}

}  // namespace spindrift
