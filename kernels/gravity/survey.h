// Takes an even sample of the bodies: their x, their y, their z, and how weak their pulls are.
#pragma once

GROUP_OF(64)

#include "common/math.h"
#include "gravity/args.h"

STRUCT(SurveyArgs) { uint stride; };

KERNEL(SurveyArgs, READS(float4, positions) READS(float4, accelerations) WRITES(float, values)) {
  CLAIM(item);
  const Uint body = each_item(item) * args.stride + args.stride / 2u;
  const Float4 position = gather(positions, body);
  const Float4 pull = gather(accelerations, body);
  store(values, item.x, position.x);
  store(values, SURVEYED + item.x, position.y);
  store(values, 2u * SURVEYED + item.x, position.z);
  // This is about the same for all bodies, except where pulls from all sides cancel.
  const Float3 scaled = xyz(pull) * reciprocal(fma(pull.w, pull.w, 1e-30f));
  store(values, SURVEY_OF_PULLS * SURVEYED + item.x, rough_length(scaled));
}
