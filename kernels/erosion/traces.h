// Makes the maps of what the water has done, each from -1 to 1.
#pragma once

GROUP_OF(128)

#include "erosion/cells.h"

STRUCT(TraceArgs) {
  Ground ground;
  float cell_share;                // Of the whole ground.
  float per_thickness, per_depth;  // One over those that count as 1.
};

// Within 0.005, for a positive x.
FUNCTION Float rough_log2(Float x) {
  const Float rest = unit_float(as_uint(x) << 9);
  return fma(rest * (1.0f - rest), 0.3466f, linear_log2(x));
}

// `levels` holds the water's level, and `reaches` the rivers'. They become the maps of sediment and
// water.
KERNEL(TraceArgs, READS(float, heights) READS(uint, areas) READS(float, sediment)
                      WRITES(float, flow) WRITES(float, levels) WRITES(float, reaches)) {
  CLAIM(item);
  const uint cell = item.y * args.ground.side + item.x;
  const Float height = load(heights, cell);
  const Float share = to_float(as_int(load(areas, cell))) * args.cell_share;
  const Float lake = saturate01((load(levels, cell) - height) * args.per_depth);
  const Float river = saturate01(load(reaches, cell)) * 0.3f;
  store(flow, cell, limited(fma(rough_log2(share), 0.1f, 1.0f), 1.0f));
  store(levels, cell, fma(saturate01(load(sediment, cell) * args.per_thickness), 2.0f, -1.0f));
  store(reaches, cell, fma(max(lake, river), 2.0f, -1.0f));
}
