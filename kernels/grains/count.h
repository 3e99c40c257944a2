// The first pass of a counting sort: counts each cell's grains, and numbers them within it.
#pragma once

#include "grains/grid.h"

KERNEL(GrainArgs, READS(0, float4, places) WRITES(1, uint, cells) WRITES(2, uint, ranks)) {
  CLAIM(item);
  const Uint cell = entry_of(xyz(load(places, item.x)), args.grid);
  store(ranks, item.x, claim_places(cells, cell, 1u));
}
