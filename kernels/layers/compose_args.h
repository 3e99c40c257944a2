// What the host passes to layers/compose.h.
#pragma once

#define BLEND_ADD 0u
#define BLEND_SUBTRACT 1u
#define BLEND_MULTIPLY 2u
#define BLEND_DIVIDE 3u
#define BLEND_MIN 4u
#define BLEND_MAX 5u
#define BLEND_SMOOTH_MIN 6u
#define BLEND_SMOOTH_MAX 7u
#define BLEND_MIX 8u
// Not a blend: the layer is already in the target, and is only shaped.
#define BLEND_NONE 9u
// Nor is this: there is no layer, and the target becomes `level_shift`.
#define BLEND_CLEAR 10u

#define LEAST_DIVISOR 0.001f

STRUCT(ComposeArgs) {
  uint width, height, mode, masked, absolute;
  float remap_scale, remap_shift;
  float curve;                                        // 1 for none.
  float terraces, terrace_height, terrace_sharpness;  // Steps a unit, or zero; and its inverse.
  float lowest, highest;
  float strength, smoothness, inverse_smoothness;
  float level_scale, level_shift;
};
