// Adds one sub-frame to a plate: linear light with its bloom, or else a finished picture.
#include "shaders/image_pass.glsl"
#include "shaders/backdrop.glsl"

layout(binding = 0) uniform sampler2D source;
layout(binding = 1) uniform sampler2D glow;
layout(binding = 0, rgba32f) uniform image2D plate;
uniform float added, bloom, solidity;
uniform bool is_picture, is_cut_out;

void main() {
  RETURN_IF_OUTSIDE(plate);
  vec4 texel = texelFetch(source, TEXEL, 0);
  vec2 at = CENTRE_IN(plate);
  vec4 light;
  if (is_picture) {
    vec3 curve = pow((texel.rgb + 0.055) / 1.055, vec3(2.4));
    light = vec4(mix(curve, texel.rgb / 12.92, lessThan(texel.rgb, vec3(0.04045))), 1.0);
  } else {
    light.rgb = min(texel.rgb, 256.0) + bloom * textureLod(glow, at, 0.0).rgb;
    light = is_cut_out ? vec4(light.rgb, texel.a * solidity) : vec4(light.rgb + backdrop(at), 1.0);
  }
  imageStore(plate, TEXEL, added < 1.0 ? mix(imageLoad(plate, TEXEL), light, added) : light);
}
