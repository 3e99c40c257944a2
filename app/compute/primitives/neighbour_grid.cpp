#include "compute/primitives/neighbour_grid.h"

#include "core/error.h"
#include "declared/neighbours/count.h"
#include "declared/neighbours/reorder.h"
#include "declared/neighbours/scan_rows.h"

namespace spindrift {
namespace {

constexpr std::size_t record_bytes = 4 * sizeof(float);

std::size_t cell_bytes(const CellLayout& layout) { return (layout.counter + 4) * sizeof(uint); }

}  // namespace

CellLayout NeighbourGrid::Shape::layout() const {
  if (side < 1 || side > longest_side)
    throw Error("a neighbour grid has 1 to {} cells a side, not {}", longest_side, side);
  const uint stride = (side + 6) / 4 * 4;
  return {side, stride, (side + 2) * (side + 2) * stride, static_cast<float>(side / width)};
}

std::size_t NeighbourGrid::Shape::bytes() const {
  return cell_bytes(layout()) + particles * (sizeof(uint) + 2 * record_bytes);
}

std::vector<KernelId> NeighbourGrid::kernels() {
  return {kernels::neighbours::count(), kernels::neighbours::scan_rows(),
          kernels::neighbours::reorder()};
}

NeighbourGrid::NeighbourGrid(Backend& backend, Shape shape)
    : backend_(&backend),
      particles_(shape.particles),
      layout_(shape.layout()),
      cells_(backend.allocate(cell_bytes(layout_))),
      ranks_(backend.allocate(particles_ * sizeof(uint))),
      positions_(backend.allocate(particles_ * record_bytes)),
      velocities_(backend.allocate(particles_ * record_bytes)) {}

void NeighbourGrid::sort(const Buffer& positions, const Buffer& velocities) {
  backend_->clear(*cells_);
  backend_->launch(kernels::neighbours::count(), {particles_}, layout_,
                   {.positions = positions, .cells = *cells_, .ranks = *ranks_});
  backend_->launch(kernels::neighbours::scan_rows(), {layout_.counter / layout_.stride}, layout_,
                   {.fours = *cells_, .cells = *cells_});
  backend_->launch(kernels::neighbours::reorder(), {particles_}, layout_,
                   {.positions = positions,
                    .velocities = velocities,
                    .cells = *cells_,
                    .ranks = *ranks_,
                    .sorted_positions = *positions_,
                    .sorted_velocities = *velocities_});
}

}  // namespace spindrift
