// The rows of one column that an item fills, and their entries in the table of noise/locate.h.
#pragma once

#include "noise/lattice.h"

// A walk follows ORDERS quantities down a column. Order 0 is the noise, and each further one is its
// derivative along this axis.
#define ACROSS(order) ((order) < 2 ? 0 : (order))

STRUCT(Strip) {
  uint top, slice;
  uint rows;    // How many lie inside the grid.
  uint corner;  // The index of the first sample.
  uint width;   // Of the grid.
};

PLAIN_FUNCTION Strip strip_of(Item item, Band band, uint rows) {
  Strip strip;
  strip.top = band.first_row + item.y * rows;
  strip.slice = band.first_slice + item.z;
  strip.rows = rows > 1u && band.end_row - strip.top < rows ? band.end_row - strip.top : rows;
  strip.corner = (strip.slice * band.height + strip.top) * band.width + item.x;
  strip.width = band.width;
  return strip;
}

// Along every axis but y. `entries` is where the octave's part of the table starts.
PLAIN_FUNCTION Location column_location(READABLE(uint, coordinates), CoordinateTable table,
                                        uint entries, uint x, uint slice) {
  Location at = origin();
  at.cell.axis[0] = load_padded(coordinates, entries + x);
  at.fraction.axis[0] = as_float(load_padded(coordinates, table.per_plane + entries + x));
  REPEAT(axis, 2, DIMENSIONS) {
    const uint entry = entries + table.axes[axis].first + (axis == 2 ? slice : 0u);
    at.cell.axis[axis] = coordinates[entry];
    at.fraction.axis[axis] = as_float(coordinates[table.per_plane + entry]);
  }
  return at;
}

// `plane` is the size of a plane of the table.
PLAIN_FUNCTION Location on_row(Location at, READABLE(uint, coordinates), uint plane, uint entry) {
  at.cell.axis[1] = coordinates[entry];
  at.fraction.axis[1] = as_float(coordinates[plane + entry]);
  return at;
}
