// The chain rule for warped noise, given the gradients of the warp along x, y and z.
#pragma once

GROUP_OF(64)
ALSO_ALONE

#include "noise/chain_rule.h"

STRUCT(UnwarpArgs) { uint warped_axes; };

KERNEL(UnwarpArgs, WRITES(float4, gradients) READS(float4, of_x) MAY_READ(float4, of_y)
                       MAY_READ(float4, of_z)) {
  CLAIM(item);
  const Float4 warped = load(gradients, item.x);
  Float4 gradient = add_slope(warped, load(of_x, item.x), warped.x);
  if (args.warped_axes > 1u) gradient = add_slope(gradient, load(of_y, item.x), warped.y);
  if (args.warped_axes > 2u) gradient = add_slope(gradient, load(of_z, item.x), warped.z);
  store(gradients, item.x, gradient);
}
