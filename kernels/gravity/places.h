// Finds where each body lies in the sorted order, by its number.
#pragma once

GROUP_OF(256)

#include "gravity/args.h"

KERNEL(SlabArgs, READS(float4, velocities) WRITES(uint, places)) {
  CLAIM(item);
  scatter(places, as_uint(load(velocities, args.first + item.x).w) & NUMBER_BITS,
          each_item(item) + args.first);
}
