// Marches rays through a layer of cloud, from z = 0 to z = 1, over which the volume repeats.
#include "shaders/outdoors.glsl"

layout(binding = 0) uniform sampler3D volume;
uniform vec3 eye;
uniform float width, cover, thickness;
uniform int march_steps;

const float farthest = 30.0;

// Cloud begins at 0, and is at its densest from 1 on. The threshold climbs slowly towards the top of
// the layer and quickly towards the bottom, which gives heaps on flat bases.
float cloud_at(vec3 at) {
  float threshold =
      1.55 - cover + 0.75 * at.z * at.z - smoothstep(0.0, 0.14, at.z) + smoothstep(0.85, 1.0, at.z);
  float excess = textureLod(volume, vec3(at.xy / width, at.z), 0.0).r - threshold;
  if (excess < -0.12) return 10.0 * excess;
  // The same volume, much smaller, frays the edges.
  vec3 small = vec3(at.yx / width, 0.5 * at.z) * 6.0;
  return 10.0 * excess +
         2.4 * textureLod(volume, vec3(small.xy, abs(2.0 * fract(small.z) - 1.0)), 0.0).r;
}

// Light lost for each unit of length.
float density_at(vec3 at) { return thickness * clamp(cloud_at(at), 0.0, 1.0); }

// The integral of clamp(x, 0, 1).
float cloud_up_to(float x) {
  float inside = clamp(x, 0.0, 1.0);
  return 0.5 * inside * inside + max(x - 1.0, 0.0);
}

// Over a step along which the cloud changes evenly. Unlike a single sample, this barely depends on
// where the steps fall.
float mean_cloud(float from, float to) {
  if (abs(to - from) < 1e-3) return clamp(from, 0.0, 1.0);
  return (cloud_up_to(to) - cloud_up_to(from)) / (to - from);
}

// What share of a step into the cloud lies outside it.
float surface_between(vec3 start, vec3 stride, float from, float to) {
  float guess = from / (from - to), there = cloud_at(start + guess * stride);
  return there > 0.0 ? guess * from / (from - there) : mix(guess, 1.0, there / (there - to));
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

// Light that has scattered many times reaches deeper, and has lost its direction.
vec3 glow_at(vec3 at, float first_bounce) {
  float depth = depth_toward_sun(at);
  float sunlit =
      0.24 * first_bounce * exp(-depth) + 0.2 * exp(-0.35 * depth) + 0.03 * exp(-0.06 * depth);
  float open_sky = exp(-0.035 * density_at(at + vec3(0.0, 0.0, 0.07))) * (0.3 + 0.75 * at.z);
  return sunlight() * sunlit + skylight() * (0.12 + open_sky);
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
  vec3 air = sky(ray), light = vec3(0.0), glow = vec3(0.0);
  float clear = 1.0, fineness = 1.1 / float(march_steps);
  float to = cloud_at(eye + t * ray);
  for (int left = 3 * march_steps; left > 0 && t < end && clear > 0.01; --left) {
    // Clear air has a loop of its own, so that no ray waits there while another is lit.
    bool enters = to <= 0.0;
    float from = to, stride = 0.0;
    for (; to <= 0.0 && t < end && left > 0; --left) {
      from = to;
      stride = fineness * (2.0 + t);
      t += stride;
      to = cloud_at(eye + t * ray);
    }
    if (to <= 0.0) break;
    if (enters) {
      // Steps that start from the cloud's surface fall alike for neighbouring rays.
      t -= stride;
      t += stride * surface_between(eye + t * ray, stride * ray, from, to);
      to = 0.0;
    }

    float whole = fineness * (2.0 + t);
    stride = enters ? 0.5 * whole : whole;
    vec3 at = eye + (t + 0.5 * stride) * ray;
    t += stride;
    from = to;
    to = cloud_at(eye + t * ray);
    if (clear == 1.0) report(textureLod(volume, vec3(at.xy / width, at.z), 0.0).r);
    // No one step may hide what is behind it.
    float density = mean_cloud(from, to) * min(0.75 / whole, thickness);
    float stopped = clear * (1.0 - exp(-density * stride));
    // A step that adds little is lit like the one before.
    float own = clear == 1.0 ? 1.0 : smoothstep(0.015, 0.06, stopped);
    if (own > 0.0) {
      float unhazed = exp(-0.16 * haze * t) * (1.0 - smoothstep(0.45, 1.0, t / farthest));
      glow = mix(glow, mix(air, glow_at(at, first_bounce), unhazed), own);
    }
    light += stopped * glow;
    clear -= stopped;
  }
  show(light + clear * (clear > 0.01 ? beyond(ray) : glow));
}
