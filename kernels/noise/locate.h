// Works out where each column, row and slice of a grid falls on each octave's lattice.
//
// A sample's place comes from its global index by exact integer arithmetic, so separate chunks
// join bit for bit. Doing it once an axis leaves the noise kernels a few loads.
#pragma once

GROUP_OF(64)

#include "common/math.h"
#include "noise/args.h"

FUNCTION Uint carry(Uint sum, Uint addend) { return select(sum < addend, 1u, 0u); }

FUNCTION Uint wrapped(Uint value, uint period) {
  if (period == 0u) return value;
  return modulo(value, period, reciprocal(to_float(as_int(period))));
}

KERNEL(LocateArgs, WRITES(uint, coordinates)) {
  CLAIM(item);
  const AxisEntries range = args.table.axes[item.y];
  if (item.x >= range.count) return;
  const Placement placement = args.placements[item.z * MAX_DIMENSIONS + item.y];
  const Uint index =
      wrapped(each_lane(item.x) * range.stride + placement.first_index, range.samples_a_period);

  // start + index * step, by long multiplication.
  const Uint low = index * placement.step_low + placement.start_low;
  const Uint into_high = mul_hi(index, placement.step_low) + carry(low, placement.start_low);
  const Uint partial = index * placement.step_high + placement.start_high;
  const Uint high = partial + into_high;
  const Uint into_cell = mul_hi(index, placement.step_high) + carry(partial, placement.start_high) +
                         carry(high, into_high);
  const Uint cell = index * placement.step_cell + placement.start_cell + into_cell;

  const Float fraction = unit_float(high);
  const uint entry = args.table.cross_terms + item.z * args.table.per_octave + range.first + item.x;
  store(coordinates, entry, wrapped(cell, placement.cells_a_period));
  store(coordinates, entry + args.table.per_plane, as_uint(fraction));
  store(coordinates, entry + 2u * args.table.per_plane, as_uint(fade(fraction)));
}
