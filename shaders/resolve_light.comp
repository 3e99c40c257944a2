// Turns the integer sums that the particles added into an image of linear light.
#include "shaders/image_pass.glsl"
#include "particles/light.h"

layout(std430, binding = 0) readonly buffer Sums { uvec2 sums[]; };
layout(binding = 0, rgba16f) uniform writeonly image2D light;

void main() {
  RETURN_IF_OUTSIDE(light);
  uvec2 sum = sums[TEXEL.y * imageSize(light).x + TEXEL.x];
  vec3 colour = vec3(LIGHT_RED(sum.x), LIGHT_GREEN(sum.x, sum.y), LIGHT_BLUE(sum.y)) / LIGHT_WHITE;
  bool burnt_out = ((sum.x & LIGHT_BURNT_OUT) | LIGHT_OVERFLOW(sum.x, sum.y)) != 0u;
  imageStore(light, TEXEL, vec4(burnt_out ? vec3(200.0) : colour, 1.0));
}
