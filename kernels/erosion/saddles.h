// Finds each cell's lowest way out of its basin, and the height of each basin's lowest.
//
// A way's key is the greater the lower it is, and zero for none. Its tag is unique, and the same
// from both sides, so ways are in a strict order and basins cannot spill round in a circle.
#pragma once

GROUP_OF(128)

#include "common/hash.h"
#include "erosion/cells.h"

FUNCTION Uint key_of(Float height) {
  const Uint bits = as_uint(height + 0.0f);
  return select(as_int(bits) < 0, bits, bits ^ 0x7FFFFFFFu);
}

FUNCTION Bool has_neighbour(Around around, int d) {
  const Uint row = around.row[1 + DY(d)] + (DY(d) == 0 ? 1u : 0u);
  const Uint column = around.column[1 + DX(d)] + (DX(d) == 0 ? 1u : 0u);
  return row != around.row[1] && column != around.column[1];
}

KERNEL(RoutingArgs, READS(uint, heights) READS(uint, basins) WRITES(uint, keys) WRITES(uint, tags)
                        WRITES(uint, beyond) WRITES(uint, best_keys) WRITES(uint, unfinished)) {
  CLAIM(item);
  const uint outside = args.ground.outside;
  const Around around = around_of(item, args.ground);
  const uint cell = around.row[1] + item.x;
  // An idle lane must not seem to have work left.
  const Uint basin = select(each_lane(item.x) < args.ground.side, load(basins, cell), outside);
  Uint key = 0u;
  if (any_lane(basin != outside)) {
    const Float height = as_float(load(heights, cell));
    Uint tag = 0u, target = 0u;
    REPEAT(d, 0, 8) {
      const Bool is_there = has_neighbour(around, d);
      const Bool leaves = basin != outside && (!is_there || BESIDE(basins, around, d) != basin);
      if (any_lane(leaves)) {
        const Uint other = select(is_there, NEIGHBOUR(around, d), outside);
        const Float pass =
            select(is_there, max(height, as_float(BESIDE(heights, around, d))), height);
        const Uint between = ((d < 4 ? OWN_CELL(around) : other) << 3) + ((d & 3) + 1u);
        const Uint own_key = key_of(pass);
        const Uint own_tag = scramble(select(is_there, between, (OWN_CELL(around) << 3) + 5u));
        const Bool better = leaves && (own_key > key || (own_key == key && own_tag > tag));
        key = select(better, own_key, key);
        tag = select(better, own_tag, tag);
        target = select(better, other, target);
      }
    }
    store(tags, cell, tag);
    store(beyond, cell, target);
    atomic_raise(best_keys, basin, key, key != 0u);
    REPORT_UNFINISHED(key != 0u)
  }
  store(keys, cell, key);
}
