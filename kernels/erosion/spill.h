// Lets each basin spill over its lowest saddle: a round of Boruvka's algorithm. The first launch
// settles ties. With JOINS, the saddle's cell then reverses the path from itself to the pit.
#pragma once

GROUP_OF(128)
SWITCH(JOINS)

#include "erosion/cells.h"

// Mesa's software renderer ends a loop after 65,535 turns. The rest of a longer path is leapt over.
#define LONGEST_PATH 30000u

KERNEL(RoutingArgs, READS(uint, keys) READS(uint, tags) READS(uint, beyond) READS(uint, best_keys)
                        WRITES(uint, best_tags) WRITES(uint, basins) WRITES(uint, receivers)) {
  CLAIM(item);
  const uint outside = args.ground.outside;
  const uint cell = item.y * args.ground.side + item.x;
  const Uint key = load(keys, cell);
  if (!any_lane(key != 0u)) return;
  const Uint basin = load(basins, cell);
  const Bool is_lowest = key != 0u && key == gather(best_keys, basin);
  if (!any_lane(is_lowest)) return;
  const Uint tag = load(tags, cell);
  if (!JOINS) {
    atomic_raise(best_tags, basin, tag, is_lowest);
    return;
  }

  // Of two basins that have chosen each other, one keeps its pit.
  Uint before = select(is_lowest, load(beyond, cell), outside);
  const Uint other = select(before == outside, before, gather(basins, before));
  const Bool keeps = gather(best_tags, other) == tag && !(basin > other);
  Bool goes_on = is_lowest && tag == gather(best_tags, basin) && !keeps;
  const uint nowhere = outside + 1u;
  if (any_lane(goes_on)) scatter(basins, select(goes_on, basin, nowhere), other);
  Uint at = each_item(item) + item.y * args.ground.side;
  NO_UNROLL
  for (uint turn = 0u; any_lane(goes_on); ++turn) {
    if (turn == LONGEST_PATH) at = basin;
    const Uint next = gather(receivers, select(goes_on, at, nowhere));
    scatter(receivers, select(goes_on, at, nowhere), before);
    goes_on = goes_on && at != basin;
    before = at;
    at = next;
  }
}
