// Packs words that lie `step` apart.
#pragma once

GROUP_OF(256)

STRUCT(GatherArgs) { uint first, step; };

KERNEL(GatherArgs, READS(uint, spread) WRITES(uint, gathered)) {
  CLAIM(item);
  store(gathered, args.first + item.x, gather(spread, each_item(item) * args.step));
}
