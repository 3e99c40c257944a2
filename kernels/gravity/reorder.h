// Moves the bodies into the sorted order, and says how strong a pull each may expect.
#pragma once

GROUP_OF(256)

#include "common/math.h"
#include "gravity/args.h"

// Where pulls cancel, a share of what is left would cost a direct sum. So the weakest few in a
// thousand, for the depth of their potential, are treated as if they were no weaker than the rest.
#define WEAKEST 2u

STRUCT(ReorderArgs) {
  uint first;
  float least_strength;
};

KERNEL(ReorderArgs,
       READS(uint, order) READS(float, survey) READS(float4, positions) READS(float4, velocities)
           READS(float4, accelerations) WRITES(float4, sorted_positions)
               WRITES(float4, sorted_velocities) WRITES(float, strengths)) {
  CLAIM(item);
  const uint body = args.first + item.x;
  const Uint from = load(order, body);
  store(sorted_positions, body, gather(positions, from));
  store(sorted_velocities, body, gather(velocities, from));
  const Float4 pull = gather(accelerations, from);
  const Float least = pull.w * pull.w * survey[SURVEY_OF_PULLS * SURVEYED + WEAKEST];
  store(strengths, body, max(rough_length(xyz(pull)), max(least, args.least_strength)));
}
