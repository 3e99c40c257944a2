// Spreads rivers by one cell, where their banks are low. Each cell holds how many cells farther its
// water reaches. With STARTS, that comes from the drainage area.
#pragma once

GROUP_OF(128)
SWITCH(STARTS)

#include "erosion/cells.h"

STRUCT(WidenArgs) {
  Ground ground;
  float width, least;  // A river reaches width * sqrt(area) - least.
  float bank;          // How many cells a rise of 1 costs.
};

KERNEL(WidenArgs, READS(uint, heights) READS(uint, reaches) WRITES(float, next_reaches)) {
  CLAIM(item);
  const Around around = around_of(item, args.ground);
  const uint cell = around.row[1] + item.x;
  Float reach = as_float(load(reaches, cell));
  if (STARTS) {
    reach = fma(square_root(to_float(as_int(load(reaches, cell)))), args.width, -args.least);
  } else {
    const Float height = as_float(load(heights, cell));
    REPEAT(d, 0, 8) {
      const Float rise = abs(height - as_float(BESIDE(heights, around, d)));
      reach = max(reach, fma(rise, -args.bank, as_float(BESIDE(reaches, around, d)) - DISTANCE(d)));
    }
  }
  store(next_reaches, cell, reach);
}
