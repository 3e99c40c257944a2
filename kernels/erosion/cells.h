// A cell and its eight neighbours.
#pragma once

#include "common/math.h"
#include "erosion/args.h"

// Directions go round from the east, so `d` and `d + 4` are opposite.
#define DX(d) ((d) == 2 || (d) == 6 ? 0 : (d) > 2 && (d) < 6 ? -1 : 1)
#define DY(d) ((d) == 0 || (d) == 4 ? 0 : (d) > 4 ? -1 : 1)
#define DISTANCE(d) (((d) & 1) == 0 ? 1.0f : 1.4142135f)
#define INVERSE_DISTANCE(d) (((d) & 1) == 0 ? 1.0f : 0.70710678f)

// Three columns, and where three rows start. Beyond an edge that does not wrap, they are its own.
STRUCT(Around) {
  Uint column[3];
  uint row[3];
};

PLAIN_FUNCTION Around around_of(Item item, Ground ground) {
  const uint last = ground.side - 1u;
  const uint before_first = ground.wraps != 0u ? last : 0u;
  const Uint x = each_item(item);
  Around around;
  around.column[0] = select(x == 0u, before_first, x - 1u);
  around.column[1] = x;
  around.column[2] = select(x == last, last - before_first, x + 1u);
  around.row[0] = (item.y == 0u ? before_first : item.y - 1u) * ground.side;
  around.row[1] = item.y * ground.side;
  around.row[2] = (item.y == last ? last - before_first : item.y + 1u) * ground.side;
  return around;
}

#define NEIGHBOUR(around, d) ((around).column[1 + DX(d)] + (around).row[1 + DY(d)])
#define OWN_CELL(around) ((around).column[1] + (around).row[1])

#ifdef TARGET_CPU
// Away from the ends of a row, neighbours are consecutive.
#define BESIDE(buffer, around, d)                                        \
  (DX(d) == 0 || (item.x > 0u && item.x + 2u * LANES < args.ground.side) \
       ? load(buffer, (around).row[1 + DY(d)] + item.x + DX(d))          \
       : gather(buffer, NEIGHBOUR(around, d)))
#else
#define BESIDE(buffer, around, d) gather(buffer, NEIGHBOUR(around, d))
#endif

// On ground that wraps and has no sea, the last pit of all is the outlet.
FUNCTION Uint downstream(Uint receiver, Uint own, Ground ground) {
  return select(receiver == own, ground.outside, receiver);
}

#define REPORT_UNFINISHED(test)                     \
  if (any_lane(test)) {                             \
    const Uint first_word = 0u, stamp = args.stamp; \
    scatter(unfinished, first_word, stamp);         \
  }
