// Sums the pulls of a run of bodies on each target, one by one. Each y is a run.
//
// With CHECKS, the runs' sums add up to the error of a target's acceleration, with the size of that
// acceleration as w.
#pragma once

GROUP_OF(32)
SWITCH(CHECKS)

#include "common/hash.h"
#include "gravity/pull.h"

STRUCT(DirectArgs) {
  uint bodies, run;      // How many there are, and how many in each run.
  uint targets, stride;  // Each target is a random one of the next `stride` bodies.
  uint seed;
  float softening_squared;
};

KERNEL(DirectArgs, READS(float4, positions) WRITES(float4, sums) MAY_READ(float4, accelerations)) {
  CLAIM(item);
  const Uint own =
      each_item(item) * args.stride + mul_hi(scramble(each_item(item) + args.seed), args.stride);
  const Float3 at = xyz(gather(positions, own));
  const uint first = item.y * args.run;
  const uint end = first + args.run < args.bodies ? first + args.run : args.bodies;
  Pull pull = no_pull();
  for (uint other = first; other < end; other += 8u) {
    REPEAT(i, 0, 8) {
      const Float4 source = FOR_ALL(positions[other + i]);
      const Float3 apart = xyz(source) - at;
      const Float square = softened_square(apart, args.softening_squared);
      // A body does not pull itself, but it would add to its own potential.
      const Float mass = CHECKS ? source.w : select(own == other + i, 0.0f, source.w);
      pull = pulled_along(pull, apart, square, over_cube(mass, square, true));
    }
  }
  if (CHECKS) {
    const Float3 found = xyz(gather(accelerations, own)) * (item.y == 0u ? 1.0f : 0.0f);
    pull.acceleration = pull.acceleration - found;
    pull.depth = rough_length(found);
  }
  store(sums, item.y * args.targets + item.x, joined(pull.acceleration, pull.depth));
}
