// Casts rays over a grid of heights, from near its back edge. Lengths are in sample spacings.
#include "shaders/outdoors.glsl"

layout(binding = 0) uniform sampler2D heights;
uniform vec3 eye;
uniform float rise, water_level, snow_level;
uniform int climate, march_steps;

// The colours of the shore, of low ground, of high ground and of rock.
const mat4x3 climates[4] = {
    {{0.36, 0.31, 0.22}, {0.045, 0.085, 0.02}, {0.13, 0.125, 0.05}, {0.15, 0.135, 0.125}},
    {{0.55, 0.36, 0.19}, {0.50, 0.27, 0.12}, {0.46, 0.24, 0.11}, {0.33, 0.12, 0.055}},
    {{0.62, 0.53, 0.35}, {0.055, 0.13, 0.022}, {0.016, 0.07, 0.016}, {0.13, 0.115, 0.09}},
    {{0.06, 0.06, 0.065}, {0.075, 0.08, 0.05}, {0.09, 0.08, 0.075}, {0.06, 0.06, 0.07}}};
const int desert = 1;

float extent() { return float(textureSize(heights, 0).x); }
float reach() { return 0.5 * extent() - 3.0; }
float value_at(vec2 at) { return textureLod(heights, (at + 0.5) / extent(), 0.0).r; }
float clearance(vec3 at) { return at.z - rise * value_at(at.xy); }

// With detail finer than `radius` left out.
vec3 normal_at(vec2 at, float radius) {
  vec2 x = vec2(radius, 0.0), y = x.yx;
  vec2 fall = vec2(value_at(at - x) - value_at(at + x), value_at(at - y) - value_at(at + y));
  return normalize(vec3(fall * rise, 2.0 * radius));
}

// How far the ray goes before it meets the ground; `limit` if it does not.
float march(vec3 from, vec3 ray, float limit, int steps) {
  float shortest = 2.0 / float(steps);
  float t = 0.5, last_t = 0.0, last_gap = 1.0;
  for (int i = 0; i < steps && t < limit; ++i) {
    vec3 at = from + t * ray;
    float gap = clearance(at);
    if (gap < 0.0) {
      for (int halving = 0; halving < 4; ++halving) {
        float middle = 0.5 * (last_t + t), there = clearance(from + middle * ray);
        if (there < 0.0) {
          t = middle;
          gap = there;
        } else {
          last_t = middle;
          last_gap = there;
        }
      }
      return mix(last_t, t, last_gap / (last_gap - gap));
    }
    if (ray.z > 0.0 && at.z > 2.0 * rise) return limit;
    last_t = t;
    last_gap = gap;
    t += max(0.45 * gap, shortest * (t + 0.1 * reach()));
  }
  return min(t, limit);
}

// Soft, by how closely the way to the sun passes over the ground.
float sunlit(vec3 at, int steps) {
  float lit = 1.0, t = 2.0;
  float growth = pow(0.4 * reach(), 1.0 / float(steps));
  for (int i = 0; i < steps && lit > 0.0; ++i, t *= growth) {
    lit = min(lit, 0.5 + 9.0 * (clearance(at + t * sun) + 0.7) / t);
  }
  return smoothstep(0.0, 1.0, lit);
}

// Above the mean of the ground around it: positive on ridges and negative in gullies.
float prominence(vec3 at, float radius) {
  vec2 a = radius * vec2(0.92, 0.38), b = vec2(-a.y, a.x);
  float around =
      value_at(at.xy + a) + value_at(at.xy - a) + value_at(at.xy + b) + value_at(at.xy - b);
  return (at.z - 0.25 * rise * around) / radius;
}

vec3 ground_colour(vec3 at, vec3 normal, float bump) {
  // Grass and snow follow the lie of the land more than each stone.
  normal.z = mix(normal.z, normal_at(at.xy, max(0.025 * rise, 1.0)).z, 0.7);
  mat4x3 paint = climates[climate];
  float level = at.z / rise, above_water = level - water_level;
  vec3 cover = mix(paint[1], paint[2], smoothstep(0.05, 0.55, above_water + 0.9 * bump));
  cover = mix(paint[0], cover, smoothstep(0.008, 0.03, above_water + 0.02 * bump));
  float strata = sin(level * 95.0) * sin(level * 37.0 + 1.0);
  vec3 rock = paint[3] * (1.0 + (climate == desert ? 0.4 : 0.06) * strata + 0.9 * bump);
  vec3 colour = mix(rock, cover,
                    smoothstep(0.70, 0.84, normal.z - 0.25 * max(level - snow_level + 0.3, 0.0)));
  float snow = smoothstep(-0.03, 0.04, level - snow_level - 0.2 * bump + 0.5 * (normal.z - 0.85));
  return mix(colour, vec3(0.80, 0.83, 0.88), snow * smoothstep(0.52, 0.72, normal.z - 0.12 * bump));
}

vec3 lit_ground(vec3 at, int shadow_steps) {
  vec3 normal = normal_at(at.xy, 1.0);
  float bump = clamp(prominence(at, max(0.012 * rise, 1.5)), -0.5, 0.5);
  float open_sky = clamp(0.85 + 0.9 * prominence(at, 0.1 * rise) + 0.6 * bump, 0.2, 1.1);
  float facing = max(dot(normal, sun), 0.0);
  if (facing > 0.0) facing *= sunlit(at, shadow_steps);
  vec3 bounced = 0.035 * sunlight() * (1.0 - normal.z);
  return ground_colour(at, normal, bump) *
         (sunlight() * facing + (skylight() * (0.6 + 0.6 * normal.z) + bounced) * open_sky);
}

// How far a ray goes before it leaves the circle that the grid holds.
float to_edge(vec3 from, vec3 ray) {
  float level = max(length(ray.xy), 0.01);
  vec2 outward = from.xy - 0.5 * extent();
  float along = dot(outward, ray.xy) / level;
  return (sqrt(max(along * along - dot(outward, outward) + reach() * reach(), 0.0)) - along) /
         level;
}

// The air is thicker low down, and hides everything before the grid's edge shows.
vec3 through_air(vec3 colour, vec3 at, vec3 ray, float travelled, float edge) {
  float thickness = haze * exp(-1.2 * clamp(at.z / rise - water_level, 0.0, 2.0));
  float far = travelled / extent();
  vec3 clear = exp(-3.0 * thickness * far * sqrt(far) * vec3(0.6, 0.9, 1.4));
  return mix(sky(ray), colour, clear * (1.0 - smoothstep(0.6, 1.0, travelled / edge)));
}

vec3 lit_water(vec3 at, vec3 ray) {
  // The bed's own roughness, which stays put as the grid moves, serves as the ripples.
  vec2 ripple = normal_at(at.xy, 1.0).xy - normal_at(at.xy + vec2(1.3, 2.1), 1.0).xy;
  vec3 normal = normalize(vec3(0.06 * ripple, 1.0));
  vec3 mirrored = reflect(ray, normal);
  mirrored.z = abs(mirrored.z);
  float limit = to_edge(at, mirrored), t = march(at, mirrored, limit, march_steps / 3);
  vec3 seen = at + t * mirrored;
  vec3 reflection =
      t < limit ? through_air(lit_ground(seen, 6), seen, mirrored, t, limit) : sky(mirrored);

  float depth = max(clearance(at), 0.0) / rise, lit = sunlit(at, march_steps / 16);
  vec3 light = sunlight() * sun.z * lit + skylight();
  vec3 bed = climates[climate][0] * exp(-depth * vec3(70.0, 17.0, 12.0));
  vec3 body = light * (bed + vec3(0.002, 0.016, 0.04) * (1.0 - exp(-30.0 * depth)));
  float fresnel = 0.03 + 0.97 * pow(1.0 - clamp(dot(-ray, normal), 0.0, 1.0), 5.0);
  float glitter = pow(max(dot(mirrored, sun), 0.0), 400.0) * lit;
  return mix(body, reflection + 6.0 * glitter * sunlight(),
             fresnel * smoothstep(0.0, 0.004, depth));
}

void main() {
  RETURN_IF_OUTSIDE(picture);
  vec3 ray = ray_of_pixel();
  vec3 from = eye;
  from.z = max(from.z, rise * max(value_at(eye.xy), water_level) + 0.03 * rise + 2.0);

  float edge = to_edge(from, ray);
  float to_water = ray.z < 0.0 ? (rise * water_level - from.z) / ray.z : edge;
  float limit = min(edge, to_water);
  float t = march(from, ray, limit, march_steps);
  if (t >= edge) {
    show(sky_with_sun(ray));
    return;
  }
  vec3 at = from + t * ray;
  report(value_at(at.xy));
  vec3 colour = t < limit ? lit_ground(at, march_steps / 10) : lit_water(at, ray);
  show(through_air(colour, at, ray, t, edge));
}
