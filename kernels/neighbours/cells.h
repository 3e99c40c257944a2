// Finds a particle's cell, and the particles in the 27 cells around it.
//
//   const Uint corner = corner_around(position, grid);
//   for (uint row = 0u; row < NEIGHBOUR_RUNS; ++row) {
//     const Run run = run_at(PASS(cells), corner, row, grid);
//     for (Uint next = run.start; any_lane(next < run.end); next = next + 1u) ...
//   }
#pragma once

#include "common/math.h"
#include "neighbours/args.h"

// Three cells of a row are one run of the sorted particles.
#define NEIGHBOUR_RUNS 9u
#define OWN_RUN 4u

STRUCT(Run) { Uint start, end; };

// From 1 to `side`. What lies outside the grid is in the nearest cell.
FUNCTION Uint cell_along(Float coordinate, CellLayout grid) {
  const Float cell = fma(coordinate, grid.cells_a_unit, to_float(as_int(grid.side)) * 0.5f);
  return as_uint(to_int(min(max(cell, 0.0f), to_float(as_int(grid.side - 1u))))) + 1u;
}

FUNCTION Uint entry_of(Float3 position, CellLayout grid) {
  const Uint row = cell_along(position.y, grid) * (grid.side + 2u) + cell_along(position.z, grid);
  return row * grid.stride + cell_along(position.x, grid);
}

FUNCTION Uint corner_around(Float3 position, CellLayout grid) {
  return entry_of(position, grid) - (grid.side + 3u) * grid.stride - 1u;
}

FUNCTION Run run_at(READABLE(uint, cells), Uint corner, uint row, CellLayout grid) {
  const Uint first = corner + (row / 3u * (grid.side + 2u) + row % 3u) * grid.stride;
  Run run;
  run.start = gather(cells, first);
  run.end = gather(cells, first + 3u);
  return run;
}
