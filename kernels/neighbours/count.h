// The first pass of a counting sort: counts each cell's particles, and numbers them within it.
#pragma once

GROUP_OF(256)

#include "neighbours/cells.h"

KERNEL(CellLayout, READS(float4, positions) WRITES(uint, cells) WRITES(uint, ranks)) {
  CLAIM(item);
  const Uint cell = entry_of(xyz(load(positions, item.x)), args);
  store(ranks, item.x, atomic_add(cells, cell, 1u));
}
