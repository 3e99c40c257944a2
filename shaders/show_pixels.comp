// Stretches a shader's pixels over the picture.
#include "shaders/image_pass.glsl"

layout(std430, binding = 0) readonly buffer Pixels { uint pixels[]; };
layout(binding = 0, rgba8) uniform writeonly image2D picture;
uniform vec2 source_size;

vec4 pixel_at(ivec2 at) {
  ivec2 size = ivec2(source_size);
  at = clamp(at, ivec2(0), size - 1);
  return unpackUnorm4x8(pixels[at.y * size.x + at.x]);
}

void main() {
  RETURN_IF_OUTSIDE(picture);
  if (ivec2(source_size) == imageSize(picture)) {
    imageStore(picture, TEXEL, pixel_at(TEXEL));
    return;
  }
  vec2 at = CENTRE_IN(picture) * source_size - 0.5;
  ivec2 corner = ivec2(floor(at));
  vec2 share = fract(at);
  vec4 low = mix(pixel_at(corner), pixel_at(corner + ivec2(1, 0)), share.x);
  vec4 high = mix(pixel_at(corner + ivec2(0, 1)), pixel_at(corner + 1), share.x);
  imageStore(picture, TEXEL, mix(low, high, share.y));
}
