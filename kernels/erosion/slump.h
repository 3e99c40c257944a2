// Moves ground down slopes that are steeper than its angle of rest. What one cell loses, its
// neighbour gains.
#pragma once

GROUP_OF(128)

#include "erosion/cells.h"

STRUCT(SlumpArgs) {
  Ground ground;
  float steepest;  // The fall from one cell to the next that stays put.
  float rate;      // The share of any more that moves; at most an eighth.
};

KERNEL(SlumpArgs, READS(uint, heights) WRITES(float, next_heights) WRITES(float, sediment)) {
  CLAIM(item);
  const Around around = around_of(item, args.ground);
  const uint cell = around.row[1] + item.x;
  const Float height = as_float(load(heights, cell));
  Float excess = 0.0f;
  REPEAT(d, 0, 8) {
    const Float rise = as_float(BESIDE(heights, around, d)) - height;
    excess = excess + (rise - limited(rise, args.steepest * DISTANCE(d)));
  }
  store(next_heights, cell, fma(excess, args.rate, height));
  store(sediment, cell, max(fma(excess, args.rate, load(sediment, cell)), 0.0f));
}
