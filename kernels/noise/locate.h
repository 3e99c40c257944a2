// Works out where each column, row and slice of a grid falls on each octave's lattice.
//
// A sample's place comes from its global index by exact integer arithmetic, so separate chunks
// join bit for bit. Doing it once an axis leaves noise/grid.h one load for each row.
#pragma once

#include "common/math.h"
#include "noise/grid_args.h"

FUNCTION Uint carry(Uint sum, Uint addend) { return choose(sum < addend, 1u, 0u); }

// A tick is a cell, then the bits of the fraction and of its fade.
KERNEL(LocateArgs, WRITES(0, uint4, ticks)) {
  CLAIM(item);
  const Ruler ruler = args.rulers[item.y];
  if (item.x >= ruler.tick_count) return;
  const Uint index = each_lane(item.x);

  // start + index * step, by long multiplication.
  const Uint low = index * ruler.step_low + ruler.start_low;
  const Uint into_high = mul_hi(index, ruler.step_low) + carry(low, ruler.start_low);
  const Uint partial = index * ruler.step_high + ruler.start_high;
  const Uint high = partial + into_high;
  const Uint into_cell =
      mul_hi(index, ruler.step_high) + carry(partial, ruler.start_high) + carry(high, into_high);
  const Uint cell = index * ruler.step_cell + ruler.start_cell + into_cell;

  const Float fraction = unit_float(high);
  store(ticks, ruler.first_tick + item.x,
        uvec4(cell, as_uint(fraction), as_uint(fade(fraction)), 0u));
}
