// Gives eroded ground that has been enlarged the detail that the coarser grid lacked, except where
// sediment has buried it.
#pragma once

GROUP_OF(128)

#include "erosion/cells.h"

STRUCT(DetailArgs) {
  Ground ground;
  float burial;  // One over the thickness that hides all of it.
};

KERNEL(DetailArgs,
       READS(float, fine) READS(float, coarse) WRITES(float, heights) WRITES(float, sediment)) {
  CLAIM(item);
  const uint cell = item.y * args.ground.side + item.x;
  const Float thickness = max(load(sediment, cell), 0.0f);
  const Float shown = max(fma(thickness, -args.burial, 1.0f), 0.15f);
  store(heights, cell, fma(load(fine, cell) - load(coarse, cell), shown, load(heights, cell)));
  store(sediment, cell, thickness);
}
