// Adds the wider glow of a small image to the next larger one.
#include "shaders/image_pass.glsl"
#include "shaders/blur.glsl"

layout(binding = 0) uniform sampler2D smaller;
layout(binding = 0, rgba16f) uniform image2D larger;

void main() {
  RETURN_IF_OUTSIDE(larger);
  vec3 glow = imageLoad(larger, TEXEL).rgb + blurred(smaller, CENTRE_IN(larger), 0.6);
  imageStore(larger, TEXEL, vec4(glow, 1.0));
}
