// The ground's colour at a point, or a map in its place.
#include "prelude/glsl_values.h"

#define REPEAT(i, from, to) for (int i = from; i < to; ++i)

#include "common/hash.h"
#include "terrain/cover.h"

layout(binding = 1) uniform sampler2D traces;
uniform vec3 shore_colour, lowland_colour, highland_colour, rock_colour;
uniform vec2 first_sample;  // The grid's, modulo 1024.
uniform float snow_level, least_upright, strata;
uniform bool has_traces;
uniform int overlay;

// The values of `overlay`.
const int no_map = 0, height_map = 1, normal_map = 2, slope_map = 3, flow_map = 4, sediment_map = 5,
          water_map = 6, splat_map = 7;

Triple with_w(vec3 colour, float w) { return Triple(colour.r, colour.g, colour.b, w); }

Scenery scenery() {
  return Scenery(with_w(shore_colour, water_level), with_w(lowland_colour, snow_level),
                 with_w(highland_colour, least_upright), with_w(rock_colour, strata));
}

// Flow, sediment and water, from 0 to 1.
vec3 traces_at(vec2 at) {
  return has_traces ? textureLod(traces, (at + 0.5) / extent(), 0.0).rgb : vec3(0.0);
}

float random_at(ivec2 cell) {
  uvec2 wrapped = uvec2(cell) & 511u;
  return unit_float(scramble(wrapped.x | wrapped.y << 9)) - 0.5;
}

// Roughness finer than the samples, as a slope along x and y and a height. Each octave fades out
// before it is as fine as a pixel, which is `pixel` samples wide.
vec3 grain_at(vec2 at, float pixel) {
  const mat2 turn = mat2(2.0, 1.0, -1.0, 2.0);
  mat2 to_octave = mat2(0.5);
  vec3 sum = vec3(0.0);
  float frequency = 0.5;
  for (int octave = 0; octave < 6 && frequency * pixel < 0.6; ++octave) {
    vec2 place = to_octave * mod(at + first_sample, 1024.0), t = fract(place);
    ivec2 cell = ivec2(floor(place));
    float a = random_at(cell), b = random_at(cell + ivec2(1, 0)) - a;
    float c = random_at(cell + ivec2(0, 1)) - a, d = random_at(cell + 1) - a - b - c;
    vec2 ease = t * t * (3.0 - 2.0 * t);
    vec2 slope = 6.0 * t * (1.0 - t) * (vec2(b, c) + d * ease.yx) * to_octave / frequency;
    sum += (1.0 - smoothstep(0.3, 0.6, frequency * pixel)) *
           vec3(slope, a + b * ease.x + (c + d * ease.x) * ease.y);
    to_octave = turn * to_octave;
    frequency *= sqrt(5.0);
  }
  return sum;
}

struct Patch {
  vec3 colour, normal;
  float bump, wetness;
};

vec3 ramp(float share, vec3 low, vec3 middle, vec3 high) {
  return mix(mix(low, middle, clamp(2.0 * share, 0.0, 1.0)), high, clamp(2.0 * share - 1.0, 0.0, 1.0));
}

vec3 map_colour(vec3 at, vec3 normal, vec3 trace, Cover cover) {
  const vec3 dark = vec3(0.01, 0.012, 0.03), pale = vec3(0.85, 0.8, 0.6);
  if (overlay == height_map) {
    float level = at.z / rise, contour = abs(fract(level * 10.0 + 0.5) - 0.5);
    return ramp(0.5 + 0.5 * level, dark, vec3(0.03, 0.25, 0.22), pale) * (0.5 + 0.5 * smoothstep(0.0, 0.06, contour));
  }
  if (overlay == normal_map) return pow(0.5 + 0.5 * normal * vec3(1.0, -1.0, 1.0), vec3(2.2));
  if (overlay == slope_map) return ramp(acos(normal.z) / radians(60.0), dark, vec3(0.45, 0.06, 0.12), pale);
  if (overlay == flow_map) return ramp(1.8 * trace.r * trace.r, dark, vec3(0.02, 0.25, 0.6), vec3(0.8, 0.95, 1.0));
  if (overlay == sediment_map) return ramp(sqrt(trace.g), dark, vec3(0.35, 0.14, 0.03), pale);
  if (overlay == water_map) return ramp(1.5 * trace.b, vec3(0.12), vec3(0.05, 0.45, 0.8), vec3(0.01, 0.06, 0.4));
  if (overlay == splat_map) return 0.6 * cover.shares.rgb + 0.8 * cover.shares.a;
  return mix(cover.colour, inland_water(trace.b, scenery()), wetness(trace.b));
}

Patch patch_at(vec3 at, float pixel) {
  vec3 normal = normal_at(at.xy, 1.0), trace = traces_at(at.xy);
  vec3 grain = overlay == no_map ? grain_at(at.xy, pixel) : vec3(0.0);
  float bump = clamp(prominence(at, max(BUMP_RADIUS * rise, 1.5)), -0.5, 0.5);
  // Grass and snow follow the lie of the land more than each stone.
  float upright = mix(normal.z, normal_at(at.xy, max(LIE_RADIUS * rise, 1.0)).z, 0.7);
  Cover cover = cover_of(Site(at.z / rise + 0.004 * grain.z, upright + 0.1 * grain.z, bump + 0.1 * grain.z, trace.g), scenery());
  if (overlay != no_map) return Patch(map_colour(at, normal, trace, cover), normal, bump, 0.0);

  float wet = wetness(trace.b + 0.04 * grain.z * min(20.0 * trace.b, 1.0));
  float roughness = dot(cover.shares, vec4(0.04, 0.2, 0.34, 0.06));
  vec3 colour = cover.colour * (1.0 + 1.5 * roughness * grain.z);
  return Patch(mix(colour, inland_water(trace.b, scenery()), wet),
               normalize(mix(normal - vec3(roughness * grain.xy, 0.0), vec3(0.0, 0.0, 1.0), wet)), bump, wet);
}
