// Perlin's gradient noise, arranged for walking down a column of samples.
//
// While only y changes, all the corners that share a lattice row add up to a straight line in y.
// A sample is then a blend of two lines, and a new line is needed only on entering a new cell.
#pragma once

#include "noise/lattice.h"

#define ROW_CORNERS (1 << (DIMENSIONS - 1))

// Brings the largest possible value, with doubled gradients, to just under 1.
CONSTANT float perlin_scale = 0.48246f;

// The corners of a lattice row around a column: what stays the same all the way down.
STRUCT(PerlinColumn) {
  Uint keys[ROW_CORNERS];
  Float weight[ROW_CORNERS];
  Vector offset[ROW_CORNERS];
};

STRUCT(Line) { Float value, slope; };

FUNCTION PerlinColumn perlin_column(Location at, Vector faded, Octave octave) {
  PerlinColumn column;
  UNROLL
  for (int corner = 0; corner < ROW_CORNERS; ++corner) {
    column.keys[corner] = 0u;
    column.weight[corner] = octave.amplitude * perlin_scale;
    UNROLL
    for (int bit = 0; bit < DIMENSIONS - 1; ++bit) {
      const int axis = bit == 0 ? 0 : bit + 1;
      const bool beyond = ((corner >> bit) & 1) != 0;
      const Place place = at.axis[axis];
      const Uint key = axis_key(place.cell + (beyond ? 1u : 0u), axis, octave.seed);
      column.keys[corner] = column.keys[corner] ^ key;
      column.weight[corner] =
          column.weight[corner] * (beyond ? faded.axis[axis] : 1.0f - faded.axis[axis]);
      column.offset[corner].axis[axis] = beyond ? place.fraction - 1.0f : place.fraction;
    }
    column.offset[corner].axis[1] = 0.0f;
  }
  return column;
}

FUNCTION Line perlin_line(PerlinColumn column, Uint row_key) {
  Line line;
  line.value = 0.0f;
  line.slope = 0.0f;
  UNROLL
  for (int corner = 0; corner < ROW_CORNERS; ++corner) {
    const Vector gradient = gradient_at(corner_hash(column.keys[corner] ^ row_key));
    Float rise = gradient.axis[0] * column.offset[corner].axis[0];
    UNROLL
    for (int axis = 2; axis < DIMENSIONS; ++axis) {
      rise = fma(gradient.axis[axis], column.offset[corner].axis[axis], rise);
    }
    line.value = fma(column.weight[corner], rise, line.value);
    line.slope = fma(column.weight[corner], gradient.axis[1], line.slope);
  }
  return line;
}

// What fading in all of `upper` adds to `lower`, measured from the lower row.
FUNCTION Line line_change(Line lower, Line upper) {
  Line change;
  change.value = upper.value - upper.slope - lower.value;
  change.slope = upper.slope - lower.slope;
  return change;
}

FUNCTION Float add_perlin(Float sum, Line lower, Line change, Float y, Float faded_y) {
  return fma(fma(change.slope, y, change.value), faded_y, fma(lower.slope, y, lower.value) + sum);
}
