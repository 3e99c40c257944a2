// Turns a measure of the ground into a mask from -1 to 1, or narrows a mask by it.
#pragma once

GROUP_OF(256)
ALSO_ALONE
SWITCH(GRADIENT)

#include "noise/chain_rule.h"

// The mask opens over 1 / `opening` from `low`, and closes over 1 / `closing` before `high`.
STRUCT(MaskArgs) {
  uint width, height;
  uint is_length;  // Whether the measure is the length of (first, second), or just the first.
  uint is_linear;  // Whether it opens evenly, or eases in and out.
  uint narrows;
  float low, opening, high, closing;
};

KERNEL(MaskArgs, WRITES(float, mask) READS(float, first) MAY_READ(float, second)
                     MAY_WRITE(float4, mask_gradients) MAY_READ(float4, first_gradients)
                         MAY_READ(float4, second_gradients)) {
  CLAIM(item);
  const uint index = (item.z * args.height + item.y) * args.width + item.x;
  Float measure = load(first, index);
  Float by_first = 1.0f, by_second = 0.0f;
  if (args.is_length != 0u) {
    const Float other = load(second, index);
    const Float square = fma(measure, measure, other * other);
    const Float inverse = inverse_square_root(square);
    by_first = measure * inverse;
    by_second = other * inverse;
    measure = square * inverse;
  }

  const Float opened = saturate01((measure - args.low) * args.opening);
  const Float unclosed = saturate01((args.high - measure) * args.closing);
  Float share = opened;
  Float slope = select(opened > 0.0f && opened < 1.0f, args.opening, 0.0f);
  if (args.is_linear == 0u) {
    share = saturate01(fade(opened) * fade(unclosed));
    slope = fade_slope(opened) * fade(unclosed) * args.opening -
            fade(opened) * fade_slope(unclosed) * args.closing;
  }

  Float before = 2.0f;
  if (args.narrows != 0u) before = load(mask, index) + 1.0f;
  store(mask, index, fma(before, share, -1.0f));
  if (GRADIENT) {
    Float4 gradient = vec4(0.0f, 0.0f, 0.0f, 0.0f);
    if (args.narrows != 0u) gradient = add_slope(gradient, load(mask_gradients, index), share);
    gradient = add_slope(gradient, load(first_gradients, index), before * slope * by_first);
    if (args.is_length != 0u)
      gradient = add_slope(gradient, load(second_gradients, index), before * slope * by_second);
    store(mask_gradients, index, gradient);
  }
}
