// Lights a solid's surface. Its normals, shadows and ambient occlusion come from the volume.
#include "shaders/image_pass.glsl"
#include "shaders/cursor.glsl"

layout(binding = 0) uniform sampler3D volume;
layout(binding = 1) uniform sampler2D colours;
layout(binding = 2) uniform sampler2D depths;
layout(binding = 0) uniform writeonly image2D light;
uniform bool is_cut_out;
uniform mat4 from_clip;
uniform vec3 eye, sun;
uniform float spacing, level, exposure;

vec3 extent() { return vec3(textureSize(volume, 0)).xzy * spacing; }
float value_at(vec3 at) { return textureLod(volume, (at / extent() + 0.5).xzy, 0.0).r; }

// Along each axis, how far a point is inside the samples that may be solid.
vec3 margins(vec3 at) { return 0.5 * extent() - 1.5 * spacing - abs(at); }

vec3 gradient_at(vec3 at) {
  vec2 step = vec2(spacing, 0.0);
  return vec3(value_at(at + step.xyy) - value_at(at - step.xyy), value_at(at + step.yxy) - value_at(at - step.yxy),
              value_at(at + step.yyx) - value_at(at - step.yyx)) / (2.0 * spacing);
}

// Roughly how far a point is from the solid, where the value changes by `steepness` a unit.
float clearance(vec3 at, float steepness) { return max((level - value_at(at)) / steepness, -least(margins(at))); }

float sunlit(vec3 at, float steepness) {
  float lit = 1.0, t = 2.0 * spacing;
  for (int i = 0; i < 40 && lit > 0.0 && t < 4.0; ++i, t += 0.012 + 0.09 * t)
    lit = min(lit, 0.3 + 14.0 * clearance(at + t * sun, steepness) / t);
  return smoothstep(0.0, 1.0, lit);
}

// The share of a few points around it that are in the open.
float openness(vec3 at, vec3 normal, float steepness) {
  float open = 0.0;
  for (int i = 0; i < 16; ++i) {
    float up = 1.0 - (float(i) + 0.5) / 8.0, around = 2.39996 * float(i), reach = 0.05 + 0.11 * float(i % 4);
    vec3 way = vec3(sqrt(1.0 - up * up) * vec2(cos(around), sin(around)), up) + 1.2 * normal;
    open += clamp(0.5 + 4.0 * clearance(at + reach * way, steepness) / reach, 0.0, 1.0);
  }
  return open / 16.0;
}

void main() {
  RETURN_IF_OUTSIDE(light);
  float depth = texelFetch(depths, TEXEL, 0).r;
  vec2 place = CENTRE_IN(light);
  vec3 colour = is_cut_out ? vec3(0.0) : vec3(0.012, 0.016, 0.028) * exp(-3.0 * dot(place - 0.5, place - 0.5));
  if (depth < 1.0) {
    vec4 scaled = from_clip * vec4(2.0 * vec3(place, depth) - 1.0, 1.0);
    vec3 at = scaled.xyz / scaled.w, gradient = gradient_at(at), inside = margins(at);
    report(value_at(at));
    float steepness = max(length(gradient), 0.5);
    bool is_cut = least(inside) < 0.1 * spacing;
    vec3 normal = is_cut ? sign(at) * vec3(equal(inside, vec3(least(inside)))) : -normalize(gradient + 1e-9);
    vec3 tint = texelFetch(colours, TEXEL, 0).rgb;
    tint = (0.004 + pow(tint, vec3(2.4))) * (is_cut ? 0.45 : 0.8);

    float facing = max(dot(normal, sun), 0.0);
    if (facing > 0.0) facing *= sunlit(at + spacing * normal, steepness);
    float open = openness(at, normal, steepness);
    vec3 ambient = mix(vec3(0.3, 0.22, 0.17), vec3(0.3, 0.4, 0.6), 0.5 + 0.5 * normal.y);
    float to_eye = max(dot(normal, normalize(eye - at)), 0.0);
    colour = tint * (vec3(2.0, 1.8, 1.5) * facing + (ambient + 0.25 * to_eye) * 0.8 * open * open * open);
  }
  imageStore(light, TEXEL, vec4(colour * exposure, depth < 1.0 ? 1.0 : 0.0));
}
