// The arithmetic around noise/points.h that scattered points need. The variant picks the step.
#pragma once

#include "noise/chain_rule.h"
#include "noise/compose_args.h"

// PUSH_POINTS adds the points' coordinates in `others` to their warp in `values`.
// DIFFERENCE_POINTS finds one axis of the gradients from `values` ahead and `others` behind.
// UNWARP_GRADIENTS is the chain rule, given the gradients of the warp along x, y and z.
KERNEL(ScatteredArgs, WRITES(0, float, values) READS(1, float, others) WRITES(2, float4, gradients)
                          READS(3, float4, of_x) READS(4, float4, of_y) READS(5, float4, of_z)) {
  CLAIM(item);
  if (VARIANT == PUSH_POINTS) store(values, item.x, load(values, item.x) + load(others, item.x));
  if (VARIANT == DIFFERENCE_POINTS) {
    const Float slope = (load(values, item.x) - load(others, item.x)) * args.inverse_distance;
    Float4 gradient = vec4(slope, 0.0f, 0.0f, 0.0f);
    if (args.axis > 0u) gradient = load(gradients, item.x);
    if (args.axis == 1u) gradient.y = slope;
    if (args.axis == 2u) gradient.z = slope;
    if (args.axis == 3u) gradient.w = slope;
    store(gradients, item.x, gradient);
  }
  if (VARIANT == UNWARP_GRADIENTS) {
    const Float4 warped = load(gradients, item.x);
    Float4 gradient = add_slope(warped, load(of_x, item.x), warped.x);
    if (args.warped_axes > 1u) gradient = add_slope(gradient, load(of_y, item.x), warped.y);
    if (args.warped_axes > 2u) gradient = add_slope(gradient, load(of_z, item.x), warped.z);
    store(gradients, item.x, gradient);
  }
}
