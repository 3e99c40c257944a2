// Sets up erosion/follow.h, for the level that water stands at. With INCISES, `values` holds that
// level, and it sets up an implicit step of the stream power law on that surface.
#pragma once

GROUP_OF(128)
SWITCH(INCISES)

#include "erosion/cells.h"

STRUCT(GradeArgs) {
  Ground ground;
  // A river keeps a fall of least_fall + brook_fall / sqrt(area) for each cell of its length.
  float least_fall, brook_fall;
  float power, largest_area;  // It cuts back power * sqrt(area) cells, for areas up to the largest.
  float lake_depth;           // Under more water than this, it cuts nothing.
};

KERNEL(GradeArgs, READS(float, heights) READS(uint, receivers) READS(uint, areas)
                      WRITES(uint, links) WRITES(float, values) WRITES(float, terms)) {
  CLAIM(item);
  const Around around = around_of(item, args.ground);
  const uint cell = around.row[1] + item.x;
  const Uint link = downstream(load(receivers, cell), OWN_CELL(around), args.ground);
  const Bool is_straight = link - around.row[1] < args.ground.side ||
                           link == NEIGHBOUR(around, 2) || link == NEIGHBOUR(around, 6);
  const Float height = load(heights, cell);
  const Float area = to_float(as_int(load(areas, cell)));
  const Float fall = fma(rough_inverse_root(area), args.brook_fall, args.least_fall) *
                     select(is_straight, 1.0f, DISTANCE(1));
  Float value = max(height, args.ground.sea);
  Float term = fall;
  if (INCISES) {
    const Float level = load(values, cell);
    const Float counted = min(area, args.largest_area);
    const Float reach = counted * rough_inverse_root(counted) * args.power *
                        select(is_straight, 1.0f, INVERSE_DISTANCE(1));
    const Bool cuts = link != args.ground.outside && level - height < args.lake_depth;
    term = select(cuts, reach * reciprocal(reach + 1.0f), 0.0f);
    value = lerp(level, fall, term);
  }
  store(links, cell, link);
  store(values, cell, value);
  store(terms, cell, term);
}
