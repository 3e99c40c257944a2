// Tallies how much ground lies above the rivers' new surface, and how much room there is below it.
// With APPLIES it takes the first away, and lays sediment in a share of the second.
#pragma once

GROUP_OF(128)
SWITCH(APPLIES)

#include "erosion/cells.h"

STRUCT(CutArgs) {
  Ground ground;
  float thickest;    // The most room that a cell offers.
  float lake_depth;  // Under more water than this, it offers a sixteenth of that.
  float share;
};

FUNCTION Uint in_steps(Float height) {
  return as_uint(to_int(fma(min(height, 100.0f), TALLY_STEPS, 0.5f)));
}

KERNEL(CutArgs, READS(float, surface) WRITES(float, heights) WRITES(float, sediment)
                    WRITES(uint64, tallies)) {
  CLAIM(item);
  Uint all_cut = 0u, all_room = 0u;
  NO_UNROLL
  for (uint row = item.y * TALLY_ROWS; row < (item.y + 1u) * TALLY_ROWS && row < args.ground.side;
       ++row) {
    const uint cell = row * args.ground.side + item.x;
    const Float height = load(heights, cell);
    const Float above = select(height > args.ground.sea, height - load(surface, cell), 0.0f);
    const Float cut = max(above, 0.0f);
    const Float room =
        min(cut - above, select(cut - above > args.lake_depth, 0.0625f, 1.0f) * args.thickest);
    all_cut = all_cut + in_steps(cut);
    all_room = all_room + in_steps(room);
    if (APPLIES) {
      const Float change = fma(room, args.share, -cut);
      store(heights, cell, height + change);
      store(sediment, cell, max(load(sediment, cell) + change, 0.0f));
    }
  }
  if (!APPLIES) {
    const Uint slot = (each_item(item) & (TALLY_SLOTS - 1u)) << 1;
    const Uint none = 0u;
    atomic_add64(tallies, slot, uvec2(all_cut, none), all_cut != 0u);
    atomic_add64(tallies, slot + 1u, uvec2(all_room, none), all_room != 0u);
  }
}
