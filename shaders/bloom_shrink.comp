// Makes a smaller, softer copy of an image.
#include "shaders/image_pass.glsl"
#include "shaders/blur.glsl"

layout(binding = 0) uniform sampler2D larger;
layout(binding = 0, rgba16f) uniform writeonly image2D smaller;

void main() {
  RETURN_IF_OUTSIDE(smaller);
  // Thousands of points can overflow a half float, and infinity would spread over the picture.
  imageStore(smaller, TEXEL, vec4(min(blurred(larger, CENTRE_IN(smaller), 1.0), 256.0), 1.0));
}
