// Finds a grain's cell.
#pragma once

#include "common/math.h"
#include "grains/args.h"

// From 1 to `side`.
FUNCTION Uint cell_along(Float coordinate, Grid grid) {
  const Float cells = fma(coordinate, grid.cells_a_unit, grid.cells_a_unit);
  return as_uint(to_int(min(max(cells, 0.0f), to_float(as_int(grid.side - 1u))))) + 1u;
}

FUNCTION Uint entry_of(Float3 position, Grid grid) {
  const Uint row = cell_along(position.y, grid) * (grid.side + 2u) + cell_along(position.z, grid);
  return row * grid.stride + cell_along(position.x, grid);
}
