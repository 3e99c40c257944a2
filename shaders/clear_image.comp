// Gives every texel one value.
#include "shaders/image_pass.glsl"

layout(binding = 0) uniform writeonly image2D image;
uniform float value;

void main() {
  RETURN_IF_OUTSIDE(image);
  imageStore(image, TEXEL, vec4(value));
}
