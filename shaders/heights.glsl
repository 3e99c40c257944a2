// A grid of heights, and rays over it. Lengths are in sample spacings.

layout(binding = 0) uniform sampler2D heights;
uniform float rise, water_level;
uniform bool is_bounded;  // Whether the grid's edges show, with level ground or the sea beyond them.

float extent() { return float(textureSize(heights, 0).x); }
float reach() { return 0.5 * extent() - 3.0; }
float value_at(vec2 at) { return textureLod(heights, (at + 0.5) / extent(), 0.0).r; }
float clearance(vec3 at) { return at.z - rise * value_at(at.xy); }

// How far a point is outside the grid, or if negative inside it.
float beyond_grid(vec2 at) {
  vec2 away = abs(at - 0.5 * (extent() - 1.0));
  return max(away.x, away.y) - 0.5 * (extent() - 1.0);
}

// Where a ray enters and leaves the space above the grid, up to the highest ground.
vec2 span_over_grid(vec3 from, vec3 ray) {
  vec3 per_step = 1.0 / (ray + 1e-9);
  vec3 a = (vec3(0.0, 0.0, -4.0 * rise) - from) * per_step;
  vec3 b = (vec3(vec2(extent() - 1.0), 2.0 * rise) - from) * per_step;
  return vec2(max(most(min(a, b)), 0.0), least(max(a, b)));
}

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
    vec3 there = at + t * sun;
    if (is_bounded && beyond_grid(there.xy) > 0.0) continue;
    lit = min(lit, 0.5 + 9.0 * (clearance(there) + 0.7) / t);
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
