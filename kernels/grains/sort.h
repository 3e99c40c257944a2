// The last pass: moves each grain to its place, so that neighbours lie together in memory.
#pragma once

#include "grains/grid.h"

KERNEL(GrainArgs, READS(0, float4, places) READS(1, float4, motions) READS(2, uint, cells)
                      READS(3, uint, ranks) WRITES(4, float4, sorted_places)
                          WRITES(5, float4, sorted_motions)) {
  CLAIM(item);
  const Float4 place = load(places, item.x);
  const Uint to = gather(cells, entry_of(xyz(place), args.grid)) + load(ranks, item.x);
  scatter(sorted_places, to, place);
  scatter(sorted_motions, to, load(motions, item.x));
}
