// Shapes one layer of noise and blends it into the layers below.
#pragma once

#include "common/math.h"
#include "noise/compose_args.h"

FUNCTION Float shaped(Float value, ComposeArgs layer) {
  value = fma(value, layer.remap_scale, layer.remap_shift);
  if (layer.curve != 1.0f) {
    // Schlick's bias, which bends the middle and keeps both ends.
    const Float share = saturate01(fma(value, 0.5f, 0.5f));
    value = fma(share * reciprocal(blend(layer.curve, 1.0f, share)), 2.0f, -1.0f);
  }
  if (layer.terraces > 0.0f) {
    const Float steps = (value + 1.0f) * layer.terraces;
    const Float riser = saturate01(fma(steps - floor(steps) - 0.5f, layer.terrace_sharpness, 0.5f));
    value = fma(floor(steps) + fade(riser), layer.terrace_height, -1.0f);
  }
  return min(max(value, layer.lowest), layer.highest);
}

FUNCTION Float blended(Float below, Float value, ComposeArgs layer) {
  if (layer.mode == BLEND_ADD) return below + value;
  if (layer.mode == BLEND_MULTIPLY) return below * value;
  if (layer.mode == BLEND_MIX) return value;
  // A parabola rounds off the crease where the two are within `smoothness` of each other.
  const Float overlap = max(layer.smoothness - abs(below - value), 0.0f);
  const Float rounding = overlap * overlap * layer.inverse_smoothness * 0.25f;
  if (layer.mode == BLEND_MIN || layer.mode == BLEND_SMOOTH_MIN)
    return min(below, value) - rounding;
  return max(below, value) + rounding;
}

KERNEL(ComposeArgs, WRITES(0, float, target) READS(1, float, values) READS(2, float, mask)) {
  CLAIM(item);
  const uint first = (item.z * args.height + item.y) * args.width + item.x;
  Float result = load(target, first);
  if (args.mode == BLEND_NONE) {
    result = shaped(result, args);
  } else {
    Float strength = args.strength;
    if (args.masked != 0u) strength = strength * fma(load(mask, first), 0.5f, 0.5f);
    result = blend(result, blended(result, shaped(load(values, first), args), args), strength);
  }
  store(target, first, fma(result, args.level_scale, args.level_shift));
}
