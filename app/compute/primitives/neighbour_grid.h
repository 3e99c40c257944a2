// Sorts particles by the cubic cell that they are in, so that a kernel can visit those near each.
#pragma once

#include "compute/backend.h"
#include "prelude/host.h"

#include "neighbours/args.h"

namespace spindrift {

// kernels/neighbours/cells.h is the other half. The order within a cell differs from run to run, so
// for exact results a kernel must sum what it finds as integers.
class NeighbourGrid {
 public:
  // With more, the cells would not fit in a buffer that every driver binds.
  static constexpr std::uint32_t longest_side = 317;

  // `side` cells along each axis of a cube around the origin. Every neighbour that is nearer than
  // `width / side` is found, outside the cube too, where only the speed suffers.
  struct Shape {
    std::uint32_t particles, side;
    double width;

    [[nodiscard]] CellLayout layout() const;
    [[nodiscard]] std::size_t bytes() const;  // All that a grid allocates.
    bool operator==(const Shape&) const = default;
  };

  static std::vector<KernelId> kernels();

  NeighbourGrid(Backend& backend, Shape shape);

  // Each holds a float4 for each particle. Their w's come along.
  void sort(const Buffer& positions, const Buffer& velocities);

  [[nodiscard]] const CellLayout& layout() const { return layout_; }
  // As `sort` has left them.
  [[nodiscard]] const Buffer& cells() const { return *cells_; }
  [[nodiscard]] const Buffer& positions() const { return *positions_; }
  [[nodiscard]] const Buffer& velocities() const { return *velocities_; }

 private:
  Backend* backend_;
  std::uint32_t particles_;
  CellLayout layout_;
  std::unique_ptr<Buffer> cells_, ranks_, positions_, velocities_;
};

}  // namespace spindrift
