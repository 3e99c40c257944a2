// Worley's cellular noise: distances to the nearest of one feature point in each cell.
#pragma once

#include "noise/lattice.h"

// How far a cell's feature point lies along an axis, given how far the cell's centre does.
FUNCTION Float to_feature(Uint key, int axis, Float to_centre, Cells cells) {
  return fma(signed_draw(key, axis), cells.jitter, to_centre);
}

FUNCTION Float as_noise(Float distance, Cells cells) {
  return min(fma(distance, reciprocal(cells.longest) * 2.0f, -1.0f), 1.0f);
}

// Euclidean distances stay squared until the end.
STRUCT(Nearest) {
  Float first, second;
  Uint key;
  Vector to_first, to_second;  // Kept only for a GRADIENT.
};

FUNCTION Float measure(Vector offset, uint metric) {
  if (metric == EUCLIDEAN) return dot_product(offset, offset);
  Float sum = abs(offset.axis[0]);
  if (metric == MANHATTAN) {
    REPEAT(axis, 1, DIMENSIONS) sum = sum + abs(offset.axis[axis]);
  } else {
    REPEAT(axis, 1, DIMENSIONS) sum = max(sum, abs(offset.axis[axis]));
  }
  return sum;
}

// How a distance grows as the sample moves, given the offset to its feature point.
FUNCTION Vector distance_gradient(Vector offset, Float distance, uint metric) {
  const Float inverse = reciprocal(max(distance, 1e-12f));
  EACH_AXIS(axis) {
    const Float along = offset.axis[axis];
    Float slope = select(along < 0.0f, 1.0f, -1.0f);
    if (metric == EUCLIDEAN) slope = -along * inverse;
    if (metric == CHEBYSHEV) slope = select(abs(along) < distance, 0.0f, slope);
    offset.axis[axis] = slope;
  }
  return offset;
}

// The distance that a nearer point would have to beat to change the result.
FUNCTION Float to_beat(Nearest found, Cells cells) {
  const Float longest = cells.metric == EUCLIDEAN ? cells.longest * cells.longest : cells.longest;
  if (cells.result == CELL_F1) return min(found.first, longest);
  return cells.result == CELL_VALUE ? found.first : found.second;
}

FUNCTION Nearest visit(Nearest found, Uint key, Vector to_centre, Cells cells) {
  Vector offset = to_centre;
  EACH_AXIS(axis) offset.axis[axis] = to_feature(key, axis, to_centre.axis[axis], cells);
  const Float distance = measure(offset, cells.metric);
  found.key = select(distance < found.first, key, found.key);
  if (GRADIENT) {
    EACH_AXIS(axis) {
      const Float own = offset.axis[axis];
      const Float second = select(distance < found.second, own, found.to_second.axis[axis]);
      found.to_second.axis[axis] =
          select(distance < found.first, found.to_first.axis[axis], second);
      found.to_first.axis[axis] = select(distance < found.first, own, found.to_first.axis[axis]);
    }
  }
  found.second = min(found.second, max(found.first, distance));
  found.first = min(found.first, distance);
  return found;
}

FUNCTION bool could_matter(Nearest found, Vector to_centre, Cells cells) {
  EACH_AXIS(axis) to_centre.axis[axis] = max(abs(to_centre.axis[axis]) - 0.5f, 0.0f);
  return any_lane(measure(to_centre, cells.metric) < to_beat(found, cells));
}

FUNCTION Uint neighbour_key(Location at, int axis, int steps, Octave octave) {
  if (axis >= DIMENSIONS) return 0u;
  Uint cell = as_uint(as_int(at.cell.axis[axis]) + steps);
  if (SELDOM(octave.periodic != 0u)) cell = wrapped(cell, octave.axes[axis]);
  return axis_key(cell, axis, octave.axes[axis].seed);
}

FUNCTION Float to_neighbour(Location at, int axis, int steps) {
  return (to_float(steps) + 0.5f) - at.fraction.axis[axis];
}

// With a reach of 1, visits the neighbours. With 2, those in the shell around them that are near
// enough to matter.
FUNCTION Nearest search(Nearest found, Location at, int reach, Octave octave, Cells cells) {
  Uint x_keys[5];
  REPEAT(x, 0, 5) x_keys[x] = neighbour_key(at, 0, x - 2, octave);
  const int y_reach = DIMENSIONS > 1 ? reach : 0;
  const int z_reach = DIMENSIONS > 2 ? reach : 0;
  const int w_reach = DIMENSIONS > 3 ? reach : 0;

  Vector to_centre = zero_vector();
  NO_UNROLL
  for (int w = -w_reach; w <= w_reach; ++w) {
    const Uint w_key = neighbour_key(at, 3, w, octave);
    to_centre.axis[3] = to_neighbour(at, 3, w);
    NO_UNROLL
    for (int z = -z_reach; z <= z_reach; ++z) {
      const Uint z_key = w_key ^ neighbour_key(at, 2, z, octave);
      to_centre.axis[2] = to_neighbour(at, 2, z);
      NO_UNROLL
      for (int y = -y_reach; y <= y_reach; ++y) {
        to_centre.axis[1] = to_neighbour(at, 1, y);
        to_centre.axis[0] = 0.0f;
        if (reach == 2 && !could_matter(found, to_centre, cells)) continue;
        const Uint y_key = z_key ^ neighbour_key(at, 1, y, octave);
        const bool inner_row = y * y < 4 && z * z < 4 && w * w < 4;
        REPEAT(x, 0, 5) {
          const bool neighbour = x > 0 && x < 4 && (reach == 1 || inner_row);
          to_centre.axis[0] = to_neighbour(at, 0, x - 2);
          if (neighbour == (reach == 1)) found = visit(found, y_key ^ x_keys[x], to_centre, cells);
        }
      }
    }
  }
  return found;
}

// `value` is what the two distances make.
FUNCTION Sample with_gradient(Float value, Nearest found, Float first, Float second, Cells cells) {
  Sample noise = flat_sample(value);
  if (!GRADIENT) return noise;
  const Vector of_first = distance_gradient(found.to_first, first, cells.metric);
  const Vector of_second = distance_gradient(found.to_second, second, cells.metric);
  const Float scale = select(value < 1.0f, reciprocal(cells.longest) * 2.0f, 0.0f);
  EACH_AXIS(axis) {
    Float slope = cells.result == CELL_F1 ? of_first.axis[axis] : of_second.axis[axis];
    if (cells.result == CELL_F2_MINUS_F1) slope = slope - of_first.axis[axis];
    noise.gradient.axis[axis] = slope * scale;
  }
  return noise;
}

FUNCTION Sample cellular_noise(Location at, Octave octave, Cells cells) {
  Nearest found;
  found.first = 100.0f;
  found.second = 100.0f;
  found.key = 0u;
  found.to_first = zero_vector();
  found.to_second = zero_vector();
  found = search(found, at, 1, octave, cells);

  // Stopping at the neighbours would leave a step wherever a point beyond them is nearer.
  Float from_centre = 0.0f;
  EACH_AXIS(axis) from_centre = max(from_centre, abs(at.fraction.axis[axis] - 0.5f));
  const Float beyond = 1.5f - from_centre;
  if (SELDOM(any_lane(to_beat(found, cells) >
                      (cells.metric == EUCLIDEAN ? beyond * beyond : beyond)))) {
    found = search(found, at, 2, octave, cells);
  }

  if (cells.result == CELL_VALUE) return flat_sample(signed_draw(found.key, 4) * 4.6566129e-10f);
  const bool squared = cells.metric == EUCLIDEAN;
  const Float first = squared ? square_root(found.first) : found.first;
  if (cells.result == CELL_F1)
    return with_gradient(as_noise(first, cells), found, first, first, cells);
  const Float second = squared ? square_root(found.second) : found.second;
  const Float distance = cells.result == CELL_F2 ? second : max(second - first, 0.0f);
  return with_gradient(as_noise(distance, cells), found, first, second, cells);
}
