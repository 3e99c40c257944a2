// Copies a grid of samples into an image, or with VOLUME into a 3D one. With BYTES each is RGBA.
#include "shaders/image_pass.glsl"

layout(std430, binding = 0) readonly buffer Samples { uint samples[]; };
#ifdef VOLUME
layout(binding = 0) uniform writeonly image3D image;
#define PLACE ivec3(gl_GlobalInvocationID)
#else
layout(binding = 0) uniform writeonly image2D image;
#define PLACE TEXEL
#endif

void main() {
  ivec2 size = imageSize(image).xy;
  if (any(greaterThanEqual(TEXEL, size))) return;
  int row = int(gl_GlobalInvocationID.z) * size.y + TEXEL.y;
  uint bits = samples[row * size.x + TEXEL.x];
#ifdef BYTES
  imageStore(image, PLACE, unpackUnorm4x8(bits));
#else
  imageStore(image, PLACE, vec4(uintBitsToFloat(bits)));
#endif
}
