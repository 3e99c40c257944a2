// Shapes one layer of noise and blends it into the layers below. GRADIENT carries gradients along.
#pragma once

GROUP_OF(256)
ALSO_ALONE
SWITCH(GRADIENT)

#include "layers/compose_args.h"
#include "noise/chain_rule.h"

// A result, and how fast it changes with the layer's own value and with the layers below.
STRUCT(Composed) { Float value, by_layer, by_below; };

FUNCTION Composed composed(Float value, Float by_layer, Float by_below) {
  Composed result;
  result.value = value;
  result.by_layer = by_layer;
  result.by_below = by_below;
  return result;
}

FUNCTION Composed shaped(Float value, ComposeArgs layer) {
  Float slope = layer.remap_scale;
  if (layer.absolute != 0u) {
    slope = select(value < 0.0f, -slope, slope);
    value = abs(value);
  }
  value = fma(value, layer.remap_scale, layer.remap_shift);
  if (layer.curve != 1.0f) {
    // Schlick's bias, which bends the middle and keeps both ends.
    const Float share = saturate01(fma(value, 0.5f, 0.5f));
    const Float bend = reciprocal(lerp(layer.curve, 1.0f, share));
    slope = slope * select(abs(value) < 1.0f, bend * bend * layer.curve, 0.0f);
    value = fma(share * bend, 2.0f, -1.0f);
  }
  if (layer.terraces > 0.0f) {
    const Float steps = (value + 1.0f) * layer.terraces;
    const Float riser = saturate01(fma(steps - floor(steps) - 0.5f, layer.terrace_sharpness, 0.5f));
    slope = slope * (fade_slope(riser) * layer.terrace_sharpness);
    value = fma(floor(steps) + fade(riser), layer.terrace_height, -1.0f);
  }
  const Float clamped = min(max(value, layer.lowest), layer.highest);
  return composed(clamped, select(clamped == value, slope, 0.0f), 0.0f);
}

FUNCTION Composed divided(Float below, Float value) {
  const Float inverse =
      reciprocal(max(abs(value), LEAST_DIVISOR)) * select(value < 0.0f, -1.0f, 1.0f);
  const Float quotient = limited(below * inverse, 1e6f);
  return composed(quotient, select(abs(value) > LEAST_DIVISOR, -quotient * inverse, 0.0f), inverse);
}

FUNCTION Composed blended(Float below, Float value, ComposeArgs layer) {
  if (layer.mode == BLEND_ADD) return composed(below + value, 1.0f, 1.0f);
  if (layer.mode == BLEND_MULTIPLY) return composed(below * value, below, value);
  if (layer.mode == BLEND_SUBTRACT) return composed(below - value, -1.0f, 1.0f);
  if (layer.mode == BLEND_DIVIDE) return divided(below, value);
  if (layer.mode == BLEND_MIX) return composed(value, 1.0f, 0.0f);
  // A parabola rounds off the crease where the two are within `smoothness` of each other.
  const Float overlap = max(layer.smoothness - abs(below - value), 0.0f);
  const Float rounding = overlap * overlap * layer.inverse_smoothness * 0.25f;
  const Float losers_share = overlap * layer.inverse_smoothness * 0.5f;
  const Float as_lower = select(value < below, 1.0f - losers_share, losers_share);
  if (layer.mode == BLEND_MIN || layer.mode == BLEND_SMOOTH_MIN)
    return composed(min(below, value) - rounding, as_lower, 1.0f - as_lower);
  return composed(max(below, value) + rounding, 1.0f - as_lower, as_lower);
}

KERNEL(ComposeArgs, WRITES(float, target) MAY_READ(float, values) MAY_READ(float, mask)
                        MAY_WRITE(float4, target_gradients) MAY_READ(float4, gradients)
                            MAY_READ(float4, mask_gradients)) {
  CLAIM(item);
  const uint first = (item.z * args.height + item.y) * args.width + item.x;
  const Float4 level = vec4(0.0f, 0.0f, 0.0f, 0.0f);
  Float result = 0.0f;
  Float4 gradient = level;
  if (args.mode == BLEND_NONE) {
    const Composed layer = shaped(load(target, first), args);
    result = layer.value;
    if (GRADIENT) gradient = add_slope(level, load(target_gradients, first), layer.by_layer);
  } else if (args.mode != BLEND_CLEAR) {
    const Float below = load(target, first);
    const Composed layer = shaped(load(values, first), args);
    const Composed full = blended(below, layer.value, args);
    Float strength = args.strength;
    if (args.masked != 0u) strength = strength * fma(load(mask, first), 0.5f, 0.5f);
    result = lerp(below, full.value, strength);
    if (GRADIENT) {
      const Float by_below = lerp(1.0f, full.by_below, strength);
      const Float by_layer = full.by_layer * layer.by_layer * strength;
      const Float by_mask = (full.value - below) * (args.strength * 0.5f);
      gradient = add_slope(level, load(target_gradients, first), by_below);
      gradient = add_slope(gradient, load(gradients, first), by_layer);
      if (args.masked != 0u) gradient = add_slope(gradient, load(mask_gradients, first), by_mask);
    }
  }
  store(target, first, fma(result, args.level_scale, args.level_shift));
  if (GRADIENT) store(target_gradients, first, add_slope(level, gradient, args.level_scale));
}
