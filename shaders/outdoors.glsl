// The camera, the sun and the sky. x runs along the grid's rows, y down its columns, and z up.
#include "shaders/image_pass.glsl"
#include "shaders/cursor.glsl"

layout(binding = 0, rgba8) uniform writeonly image2D picture;
uniform vec3 forward, right, up, sun;
uniform float focal_length, haze, exposure;

vec3 ray_of_pixel() {
  vec2 size = vec2(imageSize(picture));
  vec2 at = (vec2(TEXEL) + 0.5 - 0.5 * size) / size.y;
  return normalize(focal_length * forward + at.x * right + at.y * up);
}

// A low sun shines through more air, which takes out the blue.
vec3 sunlight() { return 3.4 * exp(-vec3(0.028, 0.075, 0.17) / (sun.z + 0.055)); }

float daylight() { return smoothstep(-0.05, 0.35, sun.z); }

vec3 skylight() { return mix(vec3(0.13, 0.14, 0.25), vec3(0.22, 0.34, 0.58), daylight()); }

// Without the sun's disc, this is also the colour that distance fades to.
vec3 sky(vec3 ray) {
  float height = max(ray.z, 0.0);
  float toward = dot(ray, sun) * 0.5 + 0.5;
  vec3 zenith = mix(vec3(0.03, 0.06, 0.17), vec3(0.04, 0.16, 0.52), daylight());
  vec3 dusk = mix(vec3(0.30, 0.24, 0.36), vec3(1.05, 0.40, 0.15), toward * toward * toward);
  vec3 horizon = mix(dusk, vec3(0.50, 0.68, 0.95), daylight() * daylight());
  // Red dies away fastest with height, so the sky passes through cyan and not through grey.
  vec3 colour = mix(zenith, horizon, exp(-height * mix(9.0, 4.0, haze) * vec3(1.15, 0.9, 0.75)));
  float glow = 0.006 / (1.03 - toward) + 0.0003 / (1.0005 - toward);
  return colour + sunlight() * glow * toward * mix(0.35, 0.7, haze);
}

vec3 sky_with_sun(vec3 ray) {
  return sky(ray) +
         12.0 * sunlight() * smoothstep(0.99982, 0.9999, dot(ray, sun)) * step(0.0, ray.z);
}

void show(vec3 light) {
  vec2 from_centre = CENTRE_IN(picture) - 0.5;
  light *= exposure * (1.0 - 0.5 * dot(from_centre, from_centre));
  // Daylight wants more contrast than glowing particles do.
  imageStore(picture, TEXEL, to_picture(filmic(2.3 * pow(light, vec3(1.35)))));
}
