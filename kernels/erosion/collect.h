// One pass of summing drainage areas by pointer jumping. Each cell adds its area to the cell that
// it links to, and then links twice as far. `sums` starts as a copy of `areas`.
#pragma once

GROUP_OF(128)

#include "erosion/cells.h"

KERNEL(RoutingArgs, READS(uint, links) READS(uint, areas) WRITES(uint, next_links)
                        WRITES(uint, sums) WRITES(uint, unfinished)) {
  CLAIM(item);
  const uint outside = args.ground.outside;
  const uint cell = item.y * args.ground.side + item.x;
  const Uint own = each_item(item) + item.y * args.ground.side;
  Uint link = downstream(load(links, cell), own, args.ground);
  const Bool flows = link != outside;
  if (any_lane(flows)) {
    atomic_add(sums, select(flows, link, own), select(flows, load(areas, cell), 0u));
    link = select(flows, downstream(gather(links, link), link, args.ground), outside);
    REPORT_UNFINISHED(link != outside)
  }
  store(next_links, cell, link);
}
