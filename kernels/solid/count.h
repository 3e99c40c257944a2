// Counts the vertices that marching cubes gives each cube.
#pragma once

GROUP_OF(64)

#include "solid/cube.h"

KERNEL(CubeArgs, READS(uint, samples) READS(uint, table) WRITES(uint, counts)) {
  CLAIM(item);
  const Uint cube = case_of(item, PASS(samples), args);
  Uint count = 0u;
  if (any_lane(cube != 0u && cube != 255u)) count = gather(table, cube * WORDS_A_CASE);
  store(counts, cube_index(item, args), count);
}
