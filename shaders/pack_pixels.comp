// Packs some rows of a texture into a buffer, with four channels of 8 or 16 bits.
#include "shaders/image_pass.glsl"

layout(binding = 0) uniform sampler2D picture;
layout(std430, binding = 0) writeonly buffer Words { uint words[]; };

uniform int first_row, rows;
uniform int is_wide, is_half;

void main() {
  int width = textureSize(picture, 0).x;
  if (TEXEL.x >= width || TEXEL.y >= rows) return;
  vec4 colour = texelFetch(picture, TEXEL + ivec2(0, first_row), 0);
  int pixel = TEXEL.y * width + TEXEL.x;
  if (is_wide == 0) {
    words[pixel] = packUnorm4x8(colour);
  } else {
    words[2 * pixel] = is_half != 0 ? packHalf2x16(colour.rg) : packUnorm2x16(colour.rg);
    words[2 * pixel + 1] = is_half != 0 ? packHalf2x16(colour.ba) : packUnorm2x16(colour.ba);
  }
}
