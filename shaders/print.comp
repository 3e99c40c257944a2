// Turns a plate into a frame with premultiplied alpha. What glows covers as much as it is bright.
#include "shaders/image_pass.glsl"

layout(binding = 0, rgba32f) uniform image2D plate;
uniform bool encodes, rolls_off;

void main() {
  RETURN_IF_OUTSIDE(plate);
  vec4 light = imageLoad(plate, TEXEL);
  if (encodes) {
    vec3 encoded = to_picture(rolls_off ? filmic(light.rgb) : light.rgb).rgb;
    // Dither must leave nothing where there is no light.
    light.rgb = light.rgb == vec3(0.0) ? light.rgb : clamp(encoded, 0.0, 1.0);
  }
  light.a = min(max(max(light.r, light.g), max(light.b, light.a)), 1.0);
  imageStore(plate, TEXEL, light);
}
