// How a neighbour grid is laid out.
#pragma once

// Cubic cells around the origin, with a border of empty ones. A row's entries are first its cells'
// counts, and then where each cell's particles start in the sorted order.
STRUCT(CellLayout) {
  uint side;     // Cells along each axis, without the border.
  uint stride;   // Entries in a row: a multiple of four, and at least three more than `side`.
  uint counter;  // The entry after the last row, which counts the particles that have a place.
  float cells_a_unit;
};
