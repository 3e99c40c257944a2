// Colours a square grid of samples so that it covers the picture, first row at the top.
#include "shaders/image_pass.glsl"
#include "shaders/cursor.glsl"

layout(std430, binding = 0) readonly buffer Samples { float samples[]; };
layout(binding = 0) uniform sampler2D palette;
layout(binding = 0, rgba8) uniform writeonly image2D picture;
uniform int resolution, slice;
uniform float contrast, relief, contours;

float sample_at(ivec2 index) {
  index = clamp(index, 0, resolution - 1);
  return samples[(slice * resolution + index.y) * resolution + index.x];
}

void main() {
  RETURN_IF_OUTSIDE(picture);
  vec2 size = vec2(imageSize(picture));
  float samples_a_pixel = float(resolution) / max(size.x, size.y);
  vec2 at = (vec2(TEXEL) + 0.5 - 0.5 * size) * vec2(1.0, -1.0) * samples_a_pixel;
  at = clamp(at + 0.5 * float(resolution - 1), 0.0, float(resolution) - 1.001);

  ivec2 corner = ivec2(at);
  vec2 within = at - vec2(corner);
  vec2 top = vec2(sample_at(corner), sample_at(corner + ivec2(1, 0)));
  vec2 bottom = vec2(sample_at(corner + ivec2(0, 1)), sample_at(corner + 1));
  vec2 sides = mix(top, bottom, within.y);
  float value = mix(sides.x, sides.y, within.x);
  vec2 slope = vec2(sides.y - sides.x, mix(bottom.x - top.x, bottom.y - top.y, within.x));
  report(value);

  float level = clamp(0.5 + 0.5 * contrast * value, 0.0, 1.0);
  vec3 colour = textureLod(palette, vec2((level * 255.0 + 0.5) / 256.0, 0.5), 0.0).rgb;
  colour *= colour;

  // Lit from the top left, and scaled so that flat ground keeps its colour.
  vec3 normal = normalize(vec3(-relief * slope, 1.0));
  colour *= 0.2 + 0.8 * max(dot(normal, vec3(-0.8, -0.8, 1.0)), 0.0);

  if (contours > 0.0) {
    float band = value * 0.5 * contours;
    float bands_a_pixel = length(slope) * 0.5 * contours * samples_a_pixel;
    float pixels_away = abs(fract(band + 0.5) - 0.5) / max(bands_a_pixel, 1e-6);
    colour *= 1.0 - 0.65 * (1.0 - smoothstep(0.3, 1.3, pixels_away));
  }
  imageStore(picture, TEXEL, to_picture(colour));
}
