// What the host passes to noise/compose.h.
#pragma once

#define BLEND_ADD 0u
#define BLEND_MULTIPLY 1u
#define BLEND_MIN 2u
#define BLEND_MAX 3u
#define BLEND_SMOOTH_MIN 4u
#define BLEND_SMOOTH_MAX 5u
#define BLEND_MIX 6u
// Not a blend: the layer is already in the target, and is only shaped.
#define BLEND_NONE 7u
// Nor is this: there is no layer, and the target becomes zero.
#define BLEND_CLEAR 8u

STRUCT(ComposeArgs) {
  uint width, height, mode, masked;
  float remap_scale, remap_shift;
  float curve;                                        // 1 for none.
  float terraces, terrace_height, terrace_sharpness;  // Steps a unit, or zero; and its inverse.
  float lowest, highest;
  float strength, smoothness, inverse_smoothness;
  float level_scale, level_shift;
};
