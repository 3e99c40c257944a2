// Which corners of a cube are solid.
#pragma once

#include "common/math.h"
#include "solid/args.h"

// The outermost samples never are, which closes the surface.
FUNCTION Uint case_of(Item item, READABLE(uint, samples), CubeArgs cubes) {
  Uint bits = 0u;
  REPEAT(corner, 0, 8) {
    const uint y = item.y + ((corner >> 1) & 1);
    const uint z = item.z + (corner >> 2);
    if (y - 1u < cubes.height - 2u && z - 1u < cubes.depth - 2u) {
      const Float value =
          as_float(load(samples, (z * cubes.height + y) * cubes.width + item.x + (corner & 1)));
      const Bool is_inner = each_item(item) + (corner & 1) - 1u < cubes.width - 2u;
      bits = bits | select(is_inner && value > cubes.level, 1u << corner, 0u);
    }
  }
  return bits;
}

PLAIN_FUNCTION uint cube_index(Item item, CubeArgs cubes) {
  return (item.z * (cubes.height - 1u) + item.y) * (cubes.width - 1u) + item.x;
}
