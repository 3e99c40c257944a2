// Positions on an integer lattice, and the gradients at its points.
#pragma once

#include "common/hash.h"
#include "common/math.h"

// A coordinate split so that its fraction is as fine far from the origin as near it.
STRUCT(Place) {
  Uint cell;
  Float fraction;
};

STRUCT(Location) { Place axis[DIMENSIONS]; };
STRUCT(Vector) { Float axis[DIMENSIONS]; };

FUNCTION Place make_place(Uint cell, Float fraction) {
  Place place;
  place.cell = cell;
  place.fraction = fraction;
  return place;
}

FUNCTION Place place_of(Float coordinate) {
  const Float whole = floor(coordinate);
  return make_place(as_uint(to_int(whole)), coordinate - whole);
}

// Exact for fractions of 23 bits, as ticks have.
FUNCTION Place add_places(Place a, Place b) {
  const Float sum = a.fraction + b.fraction;
  const Bool carries = sum >= 1.0f;
  return make_place(a.cell + b.cell + choose(carries, 1u, 0u), choose(carries, sum - 1.0f, sum));
}

// Perlin's sixteen gradients, which point to the edges of a cube, doubled.
//
// Each constant holds one component of all sixteen, two bits apiece. Moved to the top of a float,
// those bits read as 0, 2 or -2, so the lookup touches no memory.
FUNCTION Vector gradient_at(Uint hash) {
  const Uint shift = (hash >> 27) & 30u;
  Vector gradient;
  gradient.axis[0] = as_float((0x7777004Cu << shift) & 0xC0000000u);
  gradient.axis[1] = as_float((0x5F007777u << shift) & 0xC0000000u);
  gradient.axis[2] = as_float((0x005F5F13u << shift) & 0xC0000000u);
  return gradient;
}
