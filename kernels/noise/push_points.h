// Adds one axis of scattered points to their warp, which gives where they are sampled.
#pragma once

GROUP_OF(64)
ALSO_ALONE

STRUCT(PushArgs) { uint unused; };

KERNEL(PushArgs, WRITES(float, warp) READS(float, coordinates)) {
  CLAIM(item);
  store(warp, item.x, load(warp, item.x) + load(coordinates, item.x));
}
