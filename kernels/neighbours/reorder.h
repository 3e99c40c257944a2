// The last pass: moves the particles into their cells' order, so that neighbours lie together.
#pragma once

GROUP_OF(256)

#include "neighbours/cells.h"

KERNEL(CellLayout,
       READS(float4, positions) READS(float4, velocities) READS(uint, cells) READS(uint, ranks)
           WRITES(float4, sorted_positions) WRITES(float4, sorted_velocities)) {
  CLAIM(item);
  const Float4 position = load(positions, item.x);
  const Uint to = gather(cells, entry_of(xyz(position), args)) + load(ranks, item.x);
  scatter(sorted_positions, to, position);
  scatter(sorted_velocities, to, load(velocities, item.x));
}
