// Finds one axis of scattered points' gradients, by a central difference.
#pragma once

GROUP_OF(64)
ALSO_ALONE

STRUCT(DifferenceArgs) {
  uint axis;               // The first also clears the others.
  float inverse_distance;  // Between the two samples.
};

KERNEL(DifferenceArgs, READS(float, ahead) READS(float, behind) WRITES(float4, gradients)) {
  CLAIM(item);
  const Float slope = (load(ahead, item.x) - load(behind, item.x)) * args.inverse_distance;
  Float4 gradient = vec4(slope, 0.0f, 0.0f, 0.0f);
  if (args.axis > 0u) gradient = load(gradients, item.x);
  if (args.axis == 1u) gradient.y = slope;
  if (args.axis == 2u) gradient.z = slope;
  if (args.axis == 3u) gradient.w = slope;
  store(gradients, item.x, gradient);
}
