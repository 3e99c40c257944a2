// Casts rays over a grid of heights, and lights the ground and the sea.
#include "shaders/outdoors.glsl"
#include "shaders/heights.glsl"
#include "shaders/ground.glsl"

uniform vec3 eye;
uniform int march_steps;
uniform bool has_outline;

const float horizon = 1e3;  // In widths of the grid.

float fresnel(vec3 ray, vec3 normal) {
  return 0.03 + 0.97 * pow(1.0 - clamp(dot(-ray, normal), 0.0, 1.0), 5.0);
}

vec3 lit_ground(vec3 at, vec3 ray, float pixel, int shadow_steps) {
  Patch ground = patch_at(at, pixel);
  float facing = max(dot(ground.normal, sun), 0.0);
  if (overlay != no_map) return ground.colour * (0.75 + 0.6 * facing);
  float open_sky = clamp(0.85 + 0.9 * prominence(at, 0.1 * rise) + 0.6 * ground.bump, 0.2, 1.1);
  if (facing > 0.0) facing *= sunlit(at, shadow_steps);
  vec3 bounced = 0.035 * sunlight() * (1.0 - ground.normal.z);
  vec3 lit = ground.colour * (sunlight() * facing + (skylight() * (0.6 + 0.6 * ground.normal.z) + bounced) * open_sky);
  if (ground.wetness == 0.0) return lit;
  return mix(lit, sky(reflect(ray, ground.normal)), ground.wetness * (0.1 + 0.6 * fresnel(ray, ground.normal)));
}

// The side of the square, as if it were cut out of the ground.
vec3 lit_wall(vec3 at) {
  vec2 outward = at.xy - 0.5 * extent();
  vec3 normal = abs(outward.x) > abs(outward.y) ? vec3(sign(outward.x), 0.0, 0.0) : vec3(0.0, sign(outward.y), 0.0);
  float depth = -clearance(at) / rise, layers = sin(60.0 * at.z / rise + 25.0 * depth);
  return vec3(0.2, 0.13, 0.08) * (1.0 + 0.15 * layers) * (0.5 + 0.5 * exp(-3.0 * depth)) *
         (sunlight() * max(dot(normal, sun), 0.0) + skylight() + 0.2);
}

// How far a ray goes before it leaves the circle that the grid holds.
float to_edge(vec3 from, vec3 ray) {
  if (is_bounded) return horizon * extent();
  float level = max(length(ray.xy), 0.01);
  vec2 outward = from.xy - 0.5 * extent();
  float along = dot(outward, ray.xy) / level;
  return (sqrt(max(along * along - dot(outward, outward) + reach() * reach(), 0.0)) - along) /
         level;
}

// How far it goes before it meets the ground; `limit` if it does not.
float to_ground(vec3 from, vec3 ray, float limit, int steps) {
  vec2 span = is_bounded ? min(span_over_grid(from, ray), limit) : vec2(0.0, limit);
  if (span.x >= span.y) return limit;
  from += span.x * ray;
  if (span.x > 0.0 && clearance(from) < 0.0) return span.x;
  float t = march(from, ray, span.y - span.x, steps);
  return t < span.y - span.x ? span.x + t : limit;
}

// The air is thicker low down, and hides everything before the grid's edge shows.
vec3 through_air(vec3 colour, vec3 at, vec3 ray, float travelled, float edge) {
  float thickness = haze * exp(-1.2 * clamp(at.z / rise - water_level, 0.0, 2.0));
  float far = travelled / extent();
  vec3 clear = exp(-3.0 * thickness * far * sqrt(far) * vec3(0.6, 0.9, 1.4));
  return mix(sky(ray), colour, clear * (1.0 - smoothstep(0.6, 1.0, travelled / edge)));
}

vec3 lit_water(vec3 at, vec3 ray, float pixel) {
  // The bed's own roughness, which stays put as the grid moves, serves as the ripples.
  float over_bed = is_bounded ? 1.0 - smoothstep(0.0, 0.03, beyond_grid(at.xy) / extent()) : 1.0;
  vec2 ripple = normal_at(at.xy, 1.0).xy - normal_at(at.xy + vec2(1.3, 2.1), 1.0).xy;
  vec3 normal = normalize(vec3(0.06 * over_bed * ripple + 0.02 * grain_at(at.xy, 2.0 * pixel).xy, 1.0));
  vec3 mirrored = reflect(ray, normal);
  mirrored.z = abs(mirrored.z);
  float limit = to_edge(at, mirrored), t = to_ground(at, mirrored, limit, march_steps / 3);
  vec3 seen = at + t * mirrored;
  vec3 reflection = t < limit ? through_air(lit_ground(seen, mirrored, 1.0, 6), seen, mirrored, t, limit) : sky(mirrored);

  float depth = max(clearance(at), 0.0) / rise + 0.3 * (1.0 - over_bed), lit = sunlit(at, march_steps / 16);
  vec3 body = (sunlight() * sun.z * lit + skylight()) * under_water(shore_colour, depth);
  float glitter = pow(max(dot(mirrored, sun), 0.0), 400.0) * lit;
  return mix(body, reflection + 6.0 * glitter * sunlight(), fresnel(ray, normal) * smoothstep(0.0, 0.004, depth));
}

// What a square without a sea stands on.
vec3 lit_floor(vec3 at) {
  float open = 0.4 + 0.6 * smoothstep(0.0, 0.12, beyond_grid(at.xy) / extent());
  return vec3(0.03, 0.034, 0.042) * (sunlight() * sun.z + skylight()) * open;
}

void main() {
  RETURN_IF_OUTSIDE(picture);
  vec3 ray = ray_of_pixel();
  vec3 from = eye;
  if (!is_bounded || beyond_grid(eye.xy) < 0.0)
    from.z = max(from.z, rise * max(value_at(eye.xy), water_level) + 0.03 * rise + 2.0);

  float edge = to_edge(from, ray);
  bool has_floor = is_bounded && water_level < -1.0;
  float to_water = ray.z < 0.0 ? (rise * (has_floor ? -1.0 : water_level) - from.z) / ray.z : edge;
  float limit = min(edge, to_water);
  float t = to_ground(from, ray, limit, march_steps);
  if (t >= edge) {
    show(sky_with_sun(ray));
    return;
  }
  vec3 at = from + t * ray;
  float pixel = t / (focal_length * float(imageSize(picture).y));
  float outside = is_bounded ? beyond_grid(at.xy) : -extent();
  if (outside < 0.0) report(value_at(at.xy));
  vec3 colour = t >= limit          ? has_floor ? lit_floor(at) : lit_water(at, ray, pixel)
                : outside > -0.05 ? lit_wall(at)
                                    : lit_ground(at, ray, pixel, march_steps / 10);
  if (has_outline && t >= limit)
    colour = mix(colour, vec3(0.5, 0.8, 1.0), 0.6 * (1.0 - smoothstep(0.0, pixel / sqrt(-ray.z), abs(outside))));
  // An orbit's camera stands far off, where the air would hide what it is there to show.
  float clear = has_outline ? length(vec3(0.5 * extent(), 0.5 * extent(), 0.0) - eye) - 0.3 * extent() : 0.0;
  show(overlay != no_map && t < limit ? colour : through_air(colour, at, ray, max(t - max(clear, 0.0), 0.0) * (has_outline ? 0.3 : 1.0), edge));
}
