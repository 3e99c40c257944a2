// Turns the integer sums that the particles added into linear light, over what trails have left.
#include "shaders/image_pass.glsl"
#include "particles/light.h"

layout(std430, binding = 0) readonly buffer Sums { uvec2 sums[]; };
layout(binding = 0, rgba16f) uniform image2D light;
uniform float kept, added;

void main() {
  RETURN_IF_OUTSIDE(light);
  vec3 colour = kept > 0.0 ? min(imageLoad(light, TEXEL).rgb, 256.0) * kept : vec3(0.0);
  if (added > 0.0) {
    uvec2 size = uvec2(imageSize(light));
    uvec2 sum =
        sums[LIGHT_SLOT(uint(TEXEL.y) * size.x + uint(TEXEL.x), LIGHT_PLANE(size.x * size.y))];
    vec3 units = vec3(LIGHT_RED(sum.x), LIGHT_GREEN(sum.x, sum.y), LIGHT_BLUE(sum.y));
    bool burnt_out = ((sum.x & LIGHT_BURNT_OUT) | LIGHT_OVERFLOW(sum.x, sum.y)) != 0u;
    colour += added * (burnt_out ? vec3(200.0) : units / LIGHT_WHITE);
  }
  imageStore(light, TEXEL, vec4(colour, 1.0));
}
