// Adds the bloom and a backdrop to the light, and rolls bright colours off towards white.
#include "shaders/image_pass.glsl"
#include "shaders/backdrop.glsl"

layout(binding = 0) uniform sampler2D light;
layout(binding = 1) uniform sampler2D glow;
layout(binding = 0, rgba8) uniform writeonly image2D picture;
uniform float bloom;

void main() {
  RETURN_IF_OUTSIDE(picture);
  vec2 at = CENTRE_IN(picture);
  vec3 colour = min(texelFetch(light, TEXEL, 0).rgb, 256.0) + bloom * textureLod(glow, at, 0.0).rgb;
  imageStore(picture, TEXEL, to_picture(filmic(colour + backdrop(at))));
}
