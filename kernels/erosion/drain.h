// Gives each cell a receiver: the neighbour that it falls to most steeply, or itself if it is a
// pit. Chance has a share in that choice, or rivers would follow the grid's eight directions.
#pragma once

GROUP_OF(128)

#include "common/hash.h"
#include "erosion/cells.h"

KERNEL(RoutingArgs,
       READS(uint, heights) WRITES(uint, receivers) WRITES(uint, basins) WRITES(uint, areas)) {
  CLAIM(item);
  const Around around = around_of(item, args.ground);
  const uint cell = around.row[1] + item.x;
  const Float height = as_float(load(heights, cell));
  const Uint luck = scramble(OWN_CELL(around) + 0x9E3779B9u);
  Uint receiver = OWN_CELL(around);
  Float steepest = 0.0f;
  REPEAT(d, 0, 8) {
    const Float weight = to_float(as_int(((luck >> 4 * d) & 15u) + 8u)) * INVERSE_DISTANCE(d);
    const Float fall = (height - as_float(BESIDE(heights, around, d))) * weight;
    receiver = select(fall > steepest, NEIGHBOUR(around, d), receiver);
    steepest = max(steepest, fall);
  }
  receiver = select(height > args.ground.sea, receiver, args.ground.outside);
  const Uint one_cell = 1u;
  store(receivers, cell, receiver);
  store(basins, cell, receiver);
  store(areas, cell, one_cell);
}
