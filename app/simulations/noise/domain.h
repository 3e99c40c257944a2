// Where a noise is computed, and arithmetic on its results.
#pragma once

#include <algorithm>

#include "simulations/grid.h"

namespace spindrift {

// The samples of a grid, which may each be moved, or scattered points.
struct Domain {
  // NOLINTBEGIN(*-explicit-*): either is a domain as it stands.
  Domain(const Region& grid) : region(grid) {}
  Domain(const Points& points)
      : region{points.origin, {points.count}}, moves(points.axes), is_scattered(true) {}
  // NOLINTEND(*-explicit-*)

  [[nodiscard]] std::uint32_t moved_axes() const {
    return std::ranges::find(moves, nullptr) - moves.begin();
  }
  [[nodiscard]] std::size_t count() const { return region.size.volume(); }

  Region region;
  // Floats, in samples. Scattered points all start from the region's first sample.
  std::array<Buffer*, 4> moves{};
  bool is_scattered = false;
};

// Working memory for `count` results.
Sampling scratch_for(ScratchPool& memory, std::string_view name, int index, std::size_t count,
                     bool with_gradients);

// A box inside results that are laid out as a grid of `whole`.
struct Box {
  Sampling results;
  Extent whole;
  glm::uvec2 corner{0};
};

// These two take gradients along if `to` has them.
void copy_box(Backend& backend, const Box& from, const Box& to, Extent size, double weight = 1);
void add_box(Backend& backend, const Box& from, const Box& to, Extent size, double weight = 1);

// Makes `gradients` those of a function of x + pushes(x), where they were of the function itself.
void unwarp(Backend& backend, std::span<const Sampling> pushes, std::uint32_t count,
            Buffer& gradients);

}  // namespace spindrift
