// Lights the grain, the ball or the floor that each pixel sees.
#include "shaders/image_pass.glsl"

layout(std430, binding = 0) readonly buffer Vertices { uvec4 vertices[]; };
layout(binding = 0) uniform sampler2D numbers;
layout(binding = 1) uniform sampler2D depths;
layout(binding = 2) uniform sampler2D sun_depths;
layout(binding = 0, rgba16f) uniform writeonly image2D light;
uniform bool is_cut_out;  // Without the floor and the box.
uniform vec3 eye, forward, right, up;  // A pixel's ray is forward + x right + y up, in pixels.
uniform vec3 sun, ball;
uniform mat4 to_sun;
uniform float radius, ball_radius, depth_range, exposure;
uniform int taps;

const float farthest = 1e6;

struct Surface {
  float depth;
  vec3 normal, colour;
  float gloss;
};

vec3 ray_at(vec2 pixel) {
  pixel -= 0.5 * vec2(imageSize(light));
  return forward + pixel.x * right + pixel.y * up;
}

// Points of a disc, evenly spread, and turned differently for neighbouring pixels.
vec2 spiral(int tap) {
  float shift = dither();
  float angle = 2.3999632 * float(tap) + 6.2831853 * shift;
  return vec2(cos(angle), sin(angle)) * sqrt((float(tap) + 0.5) / float(taps));
}

// A ray that misses is taken to graze it. Returns how far inside its outline the ray passes, or
// less than 0 if the eye is past it or within it.
float meet_sphere(vec3 ray, vec3 centre, float size, inout Surface surface) {
  float closest = dot(centre - eye, ray) / dot(ray, ray);
  float miss = distance(eye + ray * closest, centre);
  surface.depth = closest - sqrt(max(size * size - miss * miss, 0.0) / dot(ray, ray));
  surface.normal = normalize(eye + ray * surface.depth - centre);
  return surface.depth > 0.0 ? size - miss : -1.0;
}

float sunlit(vec3 at, vec3 normal, float softness) {
  vec3 seen = (to_sun * vec4(at + normal * (0.7 * radius + 0.3 * softness), 1.0)).xyz * 0.5 + 0.5;
  float lit = float(taps);
  bool in_suns_view = distance(seen.xy, vec2(0.5)) < 0.46;
  for (int tap = 0; in_suns_view && tap < taps; ++tap) {
    vec2 place = seen.xy + spiral(tap) * softness * 0.25;
    float nearest = textureLod(sun_depths, place, 0.0).r;
    if (nearest < min(seen.z - 0.2 * softness, 1.0)) lit -= 1.0;
  }
  float along = dot(ball - at, sun);
  float past_ball = distance(at + sun * along, ball) - ball_radius;
  bool behind_ball = ball_radius > 0.0 && along > 0.0;
  return lit / float(taps) * (behind_ball ? smoothstep(-0.03, 0.03, past_ball) : 1.0);
}

// How much of the sky a point sees, judged from the depths around its pixel and from the ball.
float openness(vec3 at, Surface surface, float reach) {
  float hidden = 0.0;
  bool near_box = max(abs(at.x), abs(at.z)) < 1.0 + 1.5 * reach;
  for (int tap = 0; near_box && tap < taps; ++tap) {
    vec2 offset = spiral(tap);
    vec2 pixel = vec2(TEXEL) + 0.5 + offset * length(offset) * reach / (surface.depth * length(up));
    ivec2 texel = clamp(ivec2(pixel), ivec2(0), imageSize(light) - 1);
    vec3 to = eye + ray_at(pixel) * texelFetch(depths, texel, 0).r * depth_range - at;
    float squared = dot(to, to) + 1e-3 * radius * radius;
    hidden += max(dot(to, surface.normal) * inversesqrt(squared) - 0.1, 0.0) /
              (1.0 + squared / (reach * reach));
  }
  vec3 to_ball = ball - at;
  float ball_squared = max(dot(to_ball, to_ball), 1e-12);
  float by_ball = max(dot(to_ball, surface.normal) * inversesqrt(ball_squared), 0.0) *
                  min(ball_radius * ball_radius / ball_squared, 1.0);
  return exp(-3.0 * hidden / float(taps)) * (1.0 - by_ball);
}

vec3 sky(vec3 towards) {
  return mix(vec3(0.05, 0.045, 0.05), vec3(0.24, 0.29, 0.40), towards.y * 0.5 + 0.5);
}

vec3 shaded(vec3 ray, Surface surface, float softness) {
  vec3 at = eye + ray * surface.depth;
  vec3 mirrored = reflect(normalize(ray), surface.normal);
  float open = openness(at, surface, 10.0 * softness);
  vec3 sunlight = vec3(1.5, 1.35, 1.12) * sunlit(at, surface.normal, softness);
  float glancing = pow(max(1.0 - abs(dot(mirrored, surface.normal)), 0.0), 4.0);
  vec3 matte = sunlight * max(dot(surface.normal, sun), 0.0) * (0.6 + 0.4 * open) +
               sky(surface.normal) * open;
  vec3 shine =
      sunlight * pow(max(dot(mirrored, sun), 0.0), 50.0) + sky(mirrored) * open * (0.1 + glancing);
  return surface.colour * matte + surface.gloss * shine;
}

// How much of the pixel the box's twelve edges cover, in front of `depth`.
float edges(vec3 ray, float depth) {
  vec3 a = (-1.0 - eye) / ray, b = (1.0 - eye) / ray;
  float cover = 0.0;
  for (int side = 0; side < 2; ++side) {
    float along = side == 0 ? most(min(a, b)) : least(max(a, b));
    vec3 at = abs(eye + ray * along), gap = abs(1.0 - at);
    // The ray is on one face, so an edge is as far as the second nearest.
    float second = gap.x + gap.y + gap.z - least(gap) - most(gap);
    bool on_box = most(at) < 1.02;
    if (on_box && along > 0.0 && along < depth + 0.02)
      cover = max(cover, 1.0 - smoothstep(0.0, 2.0 * along * length(up), second));
  }
  return cover;
}

void main() {
  RETURN_IF_OUTSIDE(light);
  vec3 ray = ray_at(vec2(TEXEL) + 0.5);
  vec3 colour = vec3(0.0);
  Surface surface = Surface(farthest, vec3(0.0, 1.0, 0.0), vec3(0.0), 0.0);
  float softness = 0.8 * radius + 0.002;

  int number = int(texelFetch(numbers, TEXEL, 0).r);
  if (number > 0) {
    uvec4 grain = vertices[number - 1];
    meet_sphere(ray, uintBitsToFloat(grain.xyz), radius, surface);
    vec3 tint = unpackUnorm4x8(grain.w).rgb;
    surface.colour = 0.03 + 0.8 * tint * tint;
    surface.gloss = 0.45;
  } else if (!is_cut_out && ray.y < 0.0 && eye.y > -1.0) {
    // A pool of light on a floor that fades into the dark.
    surface.depth = (-1.0 - eye.y) / ray.y;
    vec2 at = (eye + ray * surface.depth).xz;
    surface.colour = vec3(0.04, 0.05, 0.08) * exp(-0.22 * dot(at, at));
    softness = 0.025;
  }

  Surface shiny = Surface(farthest, vec3(0.0), vec3(0.75), 2.0);
  float inside = meet_sphere(ray, ball, ball_radius, shiny);
  float cover = 1.0;
  if (inside > 0.0 && shiny.depth < surface.depth) {
    surface = shiny;
    softness = 0.02;
    cover = min(0.3 + inside / (shiny.depth * length(up)), 1.0);  // Softens its outline.
  }
  if (surface.colour.b > 1e-4) colour = shaded(ray, surface, softness) * cover;
  if (!is_cut_out) colour = mix(colour, vec3(0.25, 0.3, 0.4), 0.14 * edges(ray, surface.depth));
  imageStore(light, TEXEL, vec4(colour * exposure, surface.depth < farthest ? cover : 0.0));
}
