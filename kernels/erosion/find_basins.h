// Moves each cell's label four links nearer to the root of its basin: a pit, or the outside.
//
// It works in place. Whichever of a neighbour's labels it meets, they all lead to the same root.
#pragma once

GROUP_OF(128)

#include "erosion/cells.h"

KERNEL(RoutingArgs, WRITES(uint, basins) WRITES(uint, unfinished)) {
  CLAIM(item);
  const uint outside = args.ground.outside;
  const uint cell = item.y * args.ground.side + item.x;
  Uint label = load(basins, cell);
  Uint before = label;
  bool moves = any_lane(label != outside);
  REPEAT(link, 0, 4) {
    if (moves) {
      before = label;
      label = select(label == outside, label, gather(basins, label));
      moves = any_lane(label != before && label != outside);
    }
  }
  store(basins, cell, label);
  REPORT_UNFINISHED(label != before && label != outside)
}
