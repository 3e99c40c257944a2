// Marches rays through a layer of cloud, from z = 0 to z = 1, over which the volume repeats.
#include "shaders/outdoors.glsl"

layout(binding = 0) uniform sampler3D volume;
uniform vec3 eye;
uniform float width, cover, thickness;
uniform int march_steps;

const float farthest = 30.0;

// Light lost for each unit of length. The threshold climbs slowly towards the top of the layer and
// quickly towards the bottom, which gives heaps on flat bases.
float density_at(vec3 at) {
  float threshold =
      1.55 - cover + 0.75 * at.z * at.z - smoothstep(0.0, 0.14, at.z) + smoothstep(0.85, 1.0, at.z);
  float value = textureLod(volume, vec3(at.xy / width, at.z), 0.0).r;
  if (value < threshold - 0.12) return 0.0;
  // The same volume, much smaller, frays the edges.
  vec3 small = vec3(at.yx / width, 0.5 * at.z) * 6.0;
  value += 0.24 * textureLod(volume, vec3(small.xy, abs(2.0 * fract(small.z) - 1.0)), 0.0).r;
  return thickness * clamp((value - threshold) * 10.0, 0.0, 1.0);
}

float depth_toward_sun(vec3 at) {
  float depth = 0.0, stride = 0.018, t = 0.0;
  for (int i = 0; i < 6; ++i, stride *= 1.9) {
    depth += stride * density_at(at + (t + 0.5 * stride) * sun);
    t += stride;
  }
  return depth;
}

// Henyey and Greenstein's phase function, scaled so that its mean is 1.
float phase(float cosine, float g) {
  return (1.0 - g * g) * pow(1.0 + g * g - 2.0 * g * cosine, -1.5);
}

vec3 beyond(vec3 ray) {
  vec3 sea = vec3(0.02, 0.05, 0.11) * (skylight() + 0.4 * sunlight() * sun.z);
  return ray.z > 0.0 ? sky_with_sun(ray) : mix(sea, sky(ray), exp(ray.z * mix(14.0, 5.0, haze)));
}

void main() {
  RETURN_IF_OUTSIDE(picture);
  vec3 ray = ray_of_pixel();
  vec2 crossings = (vec2(0.0, 1.0) - eye.z) / (abs(ray.z) < 1e-5 ? 1e-5 : ray.z);
  float t = max(min(crossings.x, crossings.y), 0.0);
  float end = min(max(crossings.x, crossings.y), farthest);

  float cosine = dot(ray, sun);
  float first_bounce = 0.55 * phase(cosine, 0.7) + 0.45 * phase(cosine, -0.15);
  vec3 air = sky(ray), light = vec3(0.0);
  float clear = 1.0, fineness = 1.1 / float(march_steps);
  t += pixel_noise() * fineness * (2.0 + t);
  for (int i = 0; i < 3 * march_steps && t < end && clear > 0.01; ++i) {
    float stride = fineness * (2.0 + t);
    vec3 at = eye + t * ray;
    // No one step may hide what is behind it, or the steps would show as grain.
    float density = density_at(at) * min(0.75 / (thickness * stride), 1.0);
    if (density > 0.0) {
      if (clear == 1.0) report(textureLod(volume, vec3(at.xy / width, at.z), 0.0).r);
      // Light that has scattered many times reaches deeper, and has lost its direction.
      float depth = depth_toward_sun(at);
      float sunlit =
          0.24 * first_bounce * exp(-depth) + 0.2 * exp(-0.35 * depth) + 0.03 * exp(-0.06 * depth);
      float open_sky = exp(-0.035 * density_at(at + vec3(0.0, 0.0, 0.07))) * (0.3 + 0.75 * at.z);
      vec3 glow = sunlight() * sunlit + skylight() * (0.12 + open_sky);
      glow = mix(air, glow, exp(-0.16 * haze * t) * (1.0 - smoothstep(0.45, 1.0, t / farthest)));
      float stopped = clear * (1.0 - exp(-density * stride));
      light += stopped * glow;
      clear -= stopped;
    }
    t += stride;
  }
  show(light + (clear > 0.01 ? clear * beyond(ray) : vec3(0.0)));
}
