// The noises on the simplex lattice: simplex, smooth and classic simplex. KIND says which.
//
// Classic simplex keeps its usual orientation. The others turn the lattice so that every axis of
// the noise runs along a row of lattice points, which lets them tile: y along (1, -1, 0, 0), x
// along (1, 1, -2, 0), z along (1, 1, 1, -3), and whichever comes last along the main diagonal. A
// cell is the distance at which an axis's row repeats, but along y it is half of that: one level.
#pragma once

#include "noise/classic.h"
#include "noise/gradients.h"
#include "noise/simplex_lattice.h"

// Brings the largest possible value to just under 1.
FUNCTION float simplex_scale() {
  if (KIND == CLASSIC_SIMPLEX) {
    return DIMENSIONS == 1 ? 0.25f : DIMENSIONS == 2 ? 40.0f : DIMENSIONS == 3 ? 36.0f : 62.0f;
  }
  if (KIND == SMOOTH) {
    return DIMENSIONS == 1   ? 8.8984f
           : DIMENSIONS == 2 ? 7.6432f
           : DIMENSIONS == 3 ? 3.7516f
                             : 7.0484f;
  }
  return DIMENSIONS == 1 ? 71.513f : DIMENSIONS == 2 ? 92.424f : DIMENSIONS == 3 ? 38.44f : 62.777f;
}

// How many lattice coordinates are 1 in the row that an axis runs along.
FUNCTION int leading_ones(int axis) {
  return DIMENSIONS == 1 || axis == 1 ? 1 : axis == 0 ? 2 : axis + 1;
}

// Those coordinates' sum, less that many times the next one: the dot product with the row.
FUNCTION Uint along_row(Cell cell, int axis) {
  const int ones = leading_ones(axis);
  Uint sum = 0u;
  EACH_AXIS(i) {
    if (i < ones)
      sum = sum + (ones < DIMENSIONS ? cell.axis[i] - cell.axis[KNOWN(ones & 3)] : cell.axis[i]);
  }
  return sum;
}

FUNCTION Location turned_onto_lattice(Location at) {
  if (DIMENSIONS > 1) {
    at.fraction.axis[1] = (at.fraction.axis[1] + to_float(as_int(at.cell.axis[1] & 1u))) * 0.5f;
    at.cell.axis[1] = at.cell.axis[1] >> 1;
  }
  // From the diagonal down, each row adds to the coordinates before one and takes from that one.
  Location skewed = origin();
  Uint cells = 0u;
  Float fractions = 0.0f;
  EACH_AXIS(i) {
    const int ones = DIMENSIONS - i;
    const int axis = DIMENSIONS == 1 || ones == 2 ? 0 : ones == 1 ? 1 : ones - 1;
    const Uint cell = at.cell.axis[axis];
    const Float fraction = at.fraction.axis[axis];
    if (ones < DIMENSIONS) {
      const Uint taken = ones == 1 ? cell : ones == 2 ? cell + cell : cell + cell + cell;
      skewed.cell.axis[KNOWN(ones & 3)] = cells - taken;
      const float times = ones == 1 ? 1.0f : ones == 2 ? 2.0f : 3.0f;
      skewed.fraction.axis[KNOWN(ones & 3)] = fma(fraction, -times, fractions);
    }
    cells = ones < DIMENSIONS ? cells + cell : cell;
    fractions = ones < DIMENSIONS ? fractions + fraction : fraction;
  }
  skewed.cell.axis[0] = cells;
  skewed.fraction.axis[0] = fractions;
  return skewed;
}

// The chain rule for that turn.
FUNCTION Vector turned_back(Vector gradient) {
  Vector result = zero_vector();
  EACH_AXIS(axis) {
    const int ones = leading_ones(axis);
    Float sum = 0.0f;
    EACH_AXIS(i) {
      if (i < ones)
        sum = sum + (ones < DIMENSIONS ? gradient.axis[i] - gradient.axis[KNOWN(ones & 3)]
                                       : gradient.axis[i]);
    }
    const float diagonal = DIMENSIONS == 1   ? 0.707106781f
                           : DIMENSIONS == 2 ? 0.577350269f
                           : DIMENSIONS == 3 ? 0.5f
                                             : 0.447213595f;
    result.axis[axis] = sum * (ones == DIMENSIONS ? diagonal : axis == 1 ? 0.5f : 1.0f);
  }
  return result;
}

// The cells are skewed in fixed point, which keeps the fraction fine far from the origin.
FUNCTION Location classically_skewed(Location at) {
  if (DIMENSIONS == 1) return at;
  const uint factor = DIMENSIONS == 2 ? 1572067139u : DIMENSIONS == 3 ? 1431655765u : 1327217885u;
  Uint cells = 0u;
  EACH_AXIS(axis) cells = cells + at.cell.axis[axis];
  const Uint whole = mul_hi(cells, factor) - select(as_int(cells) < 0, factor, 0u);
  const Float part = fma(sum_of(at.fraction), skew(), unit_float(cells * factor));
  EACH_AXIS(axis) {
    at.cell.axis[axis] = at.cell.axis[axis] + whole;
    at.fraction.axis[axis] = at.fraction.axis[axis] + part;
  }
  return at;
}

// Keys are ready for hashing, unless the noise tiles or is classic: then they are the lattice's
// coordinates, shifted by the seeds.
FUNCTION Skewed keyed(Location skewed, Octave octave) {
  const bool raw = KIND == CLASSIC_SIMPLEX || octave.periodic != 0u;
  const Location inside = carried(skewed);
  Skewed result;
  result.key = inside.cell;
  result.stride = inside.cell;
  result.fraction = inside.fraction;
  EACH_AXIS(axis) {
    result.stride.axis[axis] = raw ? 1u : axis_prime(axis);
    result.key.axis[axis] =
        inside.cell.axis[axis] * result.stride.axis[axis] + octave.axes[axis].seed;
  }
  return result;
}

FUNCTION Vector vertex_gradient(Cell key, Octave octave) {
  if (KIND == CLASSIC_SIMPLEX) {
    return classic_gradient(classic_hash(key, DIMENSIONS, false), DIMENSIONS);
  }
  Uint hash = combined(key);
  if (SELDOM(octave.periodic != 0u)) {
    hash = 0u;
    EACH_AXIS(axis) key.axis[axis] = key.axis[axis] - octave.axes[axis].seed;
    EACH_AXIS(axis) {
      const Axis row = octave.axes[axis];
      hash = hash ^ axis_key(wrapped(along_row(key, axis), row), axis, row.seed);
    }
  }
  return gradient_at(hash);
}

// A vertex reaches as far as the nearest simplex that does not count it: any farther would leave a
// step there. Smooth noise counts the vertices beyond each face too, so its reach is longer.
FUNCTION float reach_squared() {
  return KIND == SMOOTH ? 0.6666666f : KIND == CLASSIC_SIMPLEX && DIMENSIONS == 1 ? 1.0f : 0.5f;
}

FUNCTION Float falloff(Float room) {
  const Float square = room * room;
  return square * (KIND == SMOOTH ? room : square);
}

FUNCTION Sample add_vertex(Sample noise, Vertex vertex, Octave octave) {
  const Float room = above_zero(room_at(vertex.offset, reach_squared()));
  const Float square = room * room;
  const Float weight = falloff(room);
  const Float weight_slope = KIND == SMOOTH ? square * -6.0f : square * room * -8.0f;

  const Vector gradient = vertex_gradient(vertex.key, octave);
  const Float rise = dot_product(gradient, vertex.offset);
  noise.value = fma(weight, rise, noise.value);
  EACH_AXIS(axis) {
    const Float own = fma(weight, gradient.axis[axis], noise.gradient.axis[axis]);
    noise.gradient.axis[axis] = fma(weight_slope * rise, vertex.offset.axis[axis], own);
  }
  return noise;
}

// The mirror image of a corner in the face opposite it.
FUNCTION Vertex mirrored(Vertex before, Vertex corner, Vertex after) {
  EACH_AXIS(axis) {
    corner.key.axis[axis] = before.key.axis[axis] + after.key.axis[axis] - corner.key.axis[axis];
    corner.offset.axis[axis] =
        before.offset.axis[axis] + after.offset.axis[axis] - corner.offset.axis[axis];
  }
  return corner;
}

FUNCTION Sample over_vertices(Location at, Octave octave) {
  const bool classic = KIND == CLASSIC_SIMPLEX;
  if (classic) at = classically_skewed(at);
  if (!classic) at = turned_onto_lattice(at);
  const Skewed skewed = keyed(at, octave);
  const float squash = classic && DIMENSIONS == 1 ? 0.0f : unskew();

  Sample noise = flat_sample(0.0f);
  REPEAT(i, 0, DIMENSIONS + 1) {
    const Vertex corner = simplex_corner(skewed, i, squash);
    noise = add_vertex(noise, corner, octave);
    if (KIND == SMOOTH) {
      const Vertex before = simplex_corner(skewed, i == 0 ? DIMENSIONS : i - 1, squash);
      const Vertex after = simplex_corner(skewed, i == DIMENSIONS ? 0 : i + 1, squash);
      noise = add_vertex(noise, mirrored(before, corner, after), octave);
    }
  }
  if (!classic) noise.gradient = turned_back(noise.gradient);
  return scaled(noise, simplex_scale());
}

// Asking once whether it tiles leaves the rest without branches. That doubles the code, so only the
// commonest kind does it.
FUNCTION Sample simplex_noise(Location at, Octave octave) {
  if (KIND != SIMPLEX || SELDOM(octave.periodic != 0u)) return over_vertices(at, octave);
  octave.periodic = 0u;
  return over_vertices(at, octave);
}
