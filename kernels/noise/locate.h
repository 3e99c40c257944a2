// Works out where each column, row and slice of a grid falls on each octave's lattice.
//
// A sample's place comes from its global index by exact integer arithmetic, so separate chunks
// join bit for bit. Doing it once an axis leaves the noise kernels a few loads.
#pragma once

#include "common/math.h"
#include "noise/args.h"

FUNCTION Uint carry(Uint sum, Uint addend) { return choose(sum < addend, 1u, 0u); }

FUNCTION Uint wrapped(Uint value, uint period) {
  if (period == 0u) return value;
  return modulo(value, period, reciprocal(to_float(as_int(period))));
}

KERNEL(LocateArgs, WRITES(0, uint, ticks)) {
  CLAIM(item);
  const TickRange range = args.table.axes[item.y];
  if (item.x >= range.count) return;
  const Ruler ruler = args.rulers[item.z * MAX_DIMENSIONS + item.y];
  const Uint index = wrapped(each_lane(ruler.first_index + item.x), range.samples_a_period);

  // start + index * step, by long multiplication.
  const Uint low = index * ruler.step_low + ruler.start_low;
  const Uint into_high = mul_hi(index, ruler.step_low) + carry(low, ruler.start_low);
  const Uint partial = index * ruler.step_high + ruler.start_high;
  const Uint high = partial + into_high;
  const Uint into_cell =
      mul_hi(index, ruler.step_high) + carry(partial, ruler.start_high) + carry(high, into_high);
  const Uint cell = index * ruler.step_cell + ruler.start_cell + into_cell;

  const Float fraction = unit_float(high);
  const uint tick = item.z * args.table.per_octave + range.first + item.x;
  store(ticks, tick, wrapped(cell, ruler.cells_a_period));
  store(ticks, tick + args.table.per_plane, as_uint(fraction));
  store(ticks, tick + 2u * args.table.per_plane, as_uint(fade(fraction)));
}
