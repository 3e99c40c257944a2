// Worley's cellular noise: distances to the nearest of one feature point in each cell.
#pragma once

#include "noise/lattice.h"

// How far a cell's feature point lies along an axis, given how far the cell's centre does.
FUNCTION Float to_feature(Uint key, int axis, Float to_centre, float jitter) {
  return fma(signed_draw(key, axis), jitter, to_centre);
}

// Euclidean distances stay squared until the end.
FUNCTION Float one_axis(Float along, uint metric) {
  return metric == EUCLIDEAN ? along * along : abs(along);
}

// The distance over one axis more.
FUNCTION Float extended(Float distance, Float along, uint metric) {
  if (metric == EUCLIDEAN) return fma(along, along, distance);
  if (metric == MANHATTAN) return distance + abs(along);
  return max(distance, abs(along));
}

// In the order of `bound`, so that both round alike.
FUNCTION Float measure(Vector offset, uint metric) {
  Float distance = one_axis(offset.axis[DIMENSIONS - 1], metric);
  REPEAT(i, 1, DIMENSIONS) distance = extended(distance, offset.axis[DIMENSIONS - 1 - i], metric);
  return distance;
}

STRUCT(Nearest) {
  Float first, second;
  Uint key;
  Vector to_first, to_second;  // Kept only for a GRADIENT.
};

#define FAR_AWAY 100.0f

FUNCTION Nearest one_point(Float distance, Uint key) {
  Nearest found;
  found.first = distance;
  found.second = FAR_AWAY;
  found.key = key;
  found.to_first = zero_vector();
  found.to_second = zero_vector();
  return found;
}

// Of two that are as near, the earlier stays the nearest.
FUNCTION Nearest with_point(Nearest found, Float distance, Uint key) {
  found.key = select(distance < found.first, key, found.key);
  found.second = lesser(found.second, max(found.first, distance));
  found.first = lesser(found.first, distance);
  return found;
}

// The same for two points at once, which takes fewer steps.
FUNCTION Nearest with_pair(Nearest found, Float one, Uint one_key, Float other, Uint other_key) {
  found.second = lesser(found.second, max(one, other));
  return with_point(found, lesser(one, other), select(other < one, other_key, one_key));
}

// The distance that a nearer point would have to beat to change the result.
FUNCTION Float to_beat(Nearest found, Cells cells) {
  if (cells.result == CELL_F1) return min(found.first, one_axis(cells.longest, cells.metric));
  return cells.result == CELL_VALUE ? found.first : found.second;
}

STRUCT(Neighbour) {
  Uint key;
  Float to_centre;
};

// Cells along an axis are numbered from the nearest on: the sample's own, the nearer of the two
// beside it, the farther, and so on.
FUNCTION Neighbour neighbour(Location at, int axis, int nth, Octave octave) {
  const int outwards = (nth & 1) != 0 ? (nth + 1) >> 1 : -(nth >> 1);
  const uint steps = outwards;
  const Uint moved = select(at.fraction.axis[axis] < 0.5f, 0u - steps, steps);
  Uint cell = at.cell.axis[axis] + moved;
  if (SELDOM(octave.periodic != 0u)) cell = wrapped(cell, octave.axes[axis]);
  Neighbour result;
  result.key = axis < DIMENSIONS ? spread(axis_key(cell, axis, octave.axes[axis].seed)) : 0u;
  result.to_centre = (to_float(as_int(moved)) + 0.5f) - at.fraction.axis[axis];
  return result;
}

// No point beyond the neighbours along this axis is nearer.
FUNCTION Float clearance(Float fraction, Cells cells) {
  return (2.0f - cells.reach) - abs(fraction - 0.5f);
}

FUNCTION Nearest visit(Nearest found, Uint key, Vector to_centre, Cells cells) {
  Vector offset = to_centre;
  EACH_AXIS(axis) offset.axis[axis] = to_feature(key, axis, to_centre.axis[axis], cells.jitter);
  const Float distance = measure(offset, cells.metric);
  if (GRADIENT) {
    EACH_AXIS(axis) {
      const Float own = offset.axis[axis];
      const Float second = select(distance < found.second, own, found.to_second.axis[axis]);
      found.to_second.axis[axis] =
          select(distance < found.first, found.to_first.axis[axis], second);
      found.to_first.axis[axis] = select(distance < found.first, own, found.to_first.axis[axis]);
    }
  }
  if (cells.result == CELL_F1) {
    found.first = lesser(found.first, distance);  // It needs no more, and this is much of the work.
  } else {
    found = with_point(found, distance, key);
  }
  return found;
}

// The least distance to a cell's point, given that over the axes after this one.
FUNCTION Float bound(Float so_far, int axis, Neighbour cell, Cells cells) {
  if (axis >= DIMENSIONS) return so_far;
  return extended(so_far, max(abs(cell.to_centre) - cells.reach, 0.0f), cells.metric);
}

// On a GPU some lane nearly always needs the next row, so asking costs more than it saves. It would
// also work out each kind of distance for every point, so it has a search for each; and a fourth
// for the commonest noise, which needs only the least distance.
#ifdef TARGET_CPU
#define NEAR_ROWS 1
#define SEARCHES 1
#else
#define NEAR_ROWS (1 + (DIMENSIONS + 2) / 4 * 2)  // 3, but for 1 in one dimension.
#define SEARCHES 4
#endif
#define ROW(y) ((y) == 0 ? rows[0] : (y) == 1 ? rows[1] : rows[2])

// Over three cells along each axis. The nearest come first, so a loop can end at the first that is
// too far.
FUNCTION Nearest among_neighbours(Nearest found, Location at, Octave octave, Cells cells) {
  Neighbour beside[3];
  Neighbour rows[3];
  REPEAT(nth, 0, 3) {
    beside[nth] = neighbour(at, 0, nth, octave);
    rows[nth] = neighbour(at, 1, nth, octave);
  }
  Vector to_centre = zero_vector();
  NO_UNROLL
  for (int w = 0; w < (DIMENSIONS > 3 ? 3 : 1); ++w) {
    const Neighbour along_w = neighbour(at, 3, w, octave);
    to_centre.axis[3] = along_w.to_centre;
    const Float to_slab = bound(0.0f, 3, along_w, cells);
    NO_UNROLL
    for (int z = 0; z < (DIMENSIONS > 2 ? 3 : 1); ++z) {
      const Neighbour along_z = neighbour(at, 2, z, octave);
      to_centre.axis[2] = along_z.to_centre;
      const Float to_slice = bound(to_slab, 2, along_z, cells);
      NO_UNROLL
      for (int first = 0; first < (DIMENSIONS > 1 ? 3 : 1); first += NEAR_ROWS) {
        const Float to_first = bound(to_slice, 1, ROW(first), cells);
        if (first + z + w > 1 && !any_lane(to_first < to_beat(found, cells))) break;
        REPEAT(i, 0, NEAR_ROWS) {
          const Neighbour along_y = ROW(first + i);
          to_centre.axis[1] = along_y.to_centre;
          const Uint row_key = along_w.key ^ along_z.key ^ along_y.key;
          REPEAT(x, 0, 3) {
            to_centre.axis[0] = beside[x].to_centre;
            found = visit(found, row_key ^ beside[x].key, to_centre, cells);
          }
        }
      }
    }
  }
  return found;
}

// Over the rest of five.
FUNCTION Nearest among_outer_cells(Nearest found, Location at, Octave octave, Cells cells) {
  Vector to_centre = zero_vector();
  NO_UNROLL
  for (int slice = 0; slice < (DIMENSIONS > 3 ? 25 : DIMENSIONS > 2 ? 5 : 1); ++slice) {
    const int w = DIMENSIONS > 3 ? slice / 5 : 0;
    const int z = slice - 5 * w;
    const Neighbour along_w = neighbour(at, 3, w, octave);
    const Neighbour along_z = neighbour(at, 2, z, octave);
    to_centre.axis[3] = along_w.to_centre;
    to_centre.axis[2] = along_z.to_centre;
    const Float to_slice = bound(bound(0.0f, 3, along_w, cells), 2, along_z, cells);
    if (DIMENSIONS == 3 && !any_lane(to_slice < to_beat(found, cells))) break;
    NO_UNROLL
    for (int y = 0; y < (DIMENSIONS > 1 ? 5 : 1); ++y) {
      const Neighbour along_y = neighbour(at, 1, y, octave);
      to_centre.axis[1] = along_y.to_centre;
      const Float to_row = bound(to_slice, 1, along_y, cells);
      if (!any_lane(to_row < to_beat(found, cells))) break;
      NO_UNROLL
      for (int x = y < 3 && z < 3 && w < 3 ? 3 : 0; x < 5; ++x) {
        const Neighbour along_x = neighbour(at, 0, x, octave);
        to_centre.axis[0] = along_x.to_centre;
        if (!any_lane(bound(to_row, 0, along_x, cells) < to_beat(found, cells))) break;
        found =
            visit(found, along_w.key ^ along_z.key ^ along_y.key ^ along_x.key, to_centre, cells);
      }
    }
  }
  return found;
}

FUNCTION Nearest beyond_neighbours(Nearest found, Location at, Octave octave, Cells cells) {
  // Stopping at the neighbours would leave a step wherever a point beyond them is nearer.
  Float clear = FAR_AWAY;
  EACH_AXIS(axis) clear = min(clear, clearance(at.fraction.axis[axis], cells));
  if (SELDOM(any_lane(to_beat(found, cells) > one_axis(clear, cells.metric)))) {
    found = among_outer_cells(found, at, octave, cells);
  }
  return found;
}

FUNCTION Nearest nearest_to(Location at, Octave octave, Cells cells) {
  return beyond_neighbours(among_neighbours(one_point(FAR_AWAY, 0u), at, octave, cells), at, octave,
                           cells);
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

// `distance` is what the other two make.
FUNCTION Sample as_noise(Float distance, Nearest found, Float first, Float second, Cells cells) {
  Sample noise = flat_sample(min(fma(distance, cells.scale, -1.0f), 1.0f));
  if (!GRADIENT) return noise;
  const Vector of_first = distance_gradient(found.to_first, first, cells.metric);
  const Vector of_second = distance_gradient(found.to_second, second, cells.metric);
  const Float scale = select(noise.value < 1.0f, cells.scale, 0.0f);
  EACH_AXIS(axis) {
    Float slope = cells.result == CELL_F1 ? of_first.axis[axis] : of_second.axis[axis];
    if (cells.result == CELL_F2_MINUS_F1) slope = slope - of_first.axis[axis];
    noise.gradient.axis[axis] = slope * scale;
  }
  return noise;
}

FUNCTION Sample noise_of(Nearest found, Cells cells) {
  if (cells.result == CELL_VALUE) return flat_sample(signed_draw(found.key, 4) * UNIT_DRAW);
  const bool squared = cells.metric == EUCLIDEAN;
  const Float first = squared ? square_root(found.first) : found.first;
  if (cells.result == CELL_F1) return as_noise(first, found, first, first, cells);
  const Float second = squared ? square_root(found.second) : found.second;
  const Float distance = cells.result == CELL_F2 ? second : max(second - first, 0.0f);
  return as_noise(distance, found, first, second, cells);
}

FUNCTION Sample cellular_noise(Location at, Octave octave, Cells cells) {
  Nearest found = one_point(FAR_AWAY, 0u);
  const bool commonest = cells.metric == EUCLIDEAN && cells.result == CELL_F1;
  REPEAT(way, 0, SEARCHES) {
    Cells known = cells;
    if (SEARCHES > 1) {
      known.metric = way % 3;
      known.result = way == 3 ? CELL_F1 : CELL_F2;
    }
    if (SEARCHES == 1 || (commonest ? way == 3 : way < 3 && known.metric == cells.metric))
      found = among_neighbours(found, at, octave, known);
  }
  return noise_of(beyond_neighbours(found, at, octave, cells), cells);
}
