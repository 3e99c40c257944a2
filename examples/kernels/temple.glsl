// A ray-marched colonnade, standing in still water at dusk.

PARAM(float, sun_height, 0.16, 0.02, 0.8)  // How far the sun is above the horizon.
PARAM(float, ripples, 0.35, 0.0, 1.0)      // How rough the water is.
PARAM(colour, stone, vec3(0.8, 0.62, 0.48))
PARAM(bool, shadows, true)

vec3 sun = normalize(vec3(-0.42, sun_height, 1.0));
vec3 eye = vec3(0.7 * sin(0.13 * iTime) + 0.6, 1.0, mod(0.5 * iTime, 240.0));

// The distance to the nearest stone: two walls of arches, on round columns.
float scene(vec3 p) {
  vec3 q = vec3(abs(p.x) - 2.6, p.y, mod(p.z, 2.4) - 1.2);
  float opening = length(vec2(q.z, max(q.y - 2.3, 0.0))) - 0.92;
  float wall = max(max(abs(q.x) - 0.24, abs(q.y - 3.0) - 0.7), -opening);
  float cornice = length(max(abs(q.xy - vec2(0.0, 3.75)) - vec2(0.33, 0.05), 0.0)) - 0.03;
  q.z = abs(q.z) - 1.2;
  float column = max(length(q.xz) - 0.2 + 0.012 * q.y, q.y - 2.3);
  float blocks = length(max(abs(vec3(q.x, abs(q.y - 1.15) - 1.1, q.z)) - vec3(0.27, 0.07, 0.29), 0.0)) - 0.03;
  return min(min(wall, cornice), min(column, blocks));
}

float march(vec3 from, vec3 way, float farthest) {
  float gone = 0.0;
  for (int i = 0; i < 90 && gone < farthest; i++) {
    float gap = scene(from + way * gone);
    if (gap < 0.0008 * gone) break;
    gone += gap;
  }
  return gone;
}

// A ray that only just clears the stone is in its half shadow.
float sunlight_at(vec3 p) {
  float light = 1.0;
  for (float gone = 0.03; shadows && gone < 16.0 && light > 0.01;) {
    float gap = scene(p + sun * gone);
    light = min(light, 24.0 * gap / gone);
    gone += max(gap, 0.05);
  }
  return smoothstep(0.0, 1.0, light);
}

vec3 sky(vec3 way) {
  float glare = max(dot(way, sun), 0.0);
  vec3 colour = mix(vec3(1.0, 0.46, 0.26), vec3(0.05, 0.13, 0.34), pow(max(way.y, 0.0), 0.42));
  return colour + vec3(1.0, 0.55, 0.22) * (0.5 * pow(glare, 14.0) + 1.5 * pow(glare, 260.0));
}

// What is seen along a ray, which ends after `gone`.
vec3 seen(vec3 from, vec3 way, float gone) {
  if (gone > 50.0) {
    vec2 aloft = way.xz / (way.y + 0.12);
    float cloud = simplex(aloft * vec2(0.3, 0.7) + 0.01 * iTime) + 0.4 * simplex(aloft * vec2(1.1, 2.3));
    vec3 disc = vec3(30.0, 18.0, 8.0) * smoothstep(0.9996, 0.9998, dot(way, sun));
    return sky(way) + disc + vec3(0.34, 0.13, 0.1) * smoothstep(0.0, 1.2, cloud) * smoothstep(0.0, 0.2, way.y);
  }
  vec3 p = from + way * gone;
  const vec2 e = vec2(0.002, -0.002);
  vec3 normal = normalize(e.xyy * scene(p + e.xyy) + e.yyx * scene(p + e.yyx) +
                          e.yxy * scene(p + e.yxy) + e.xxx * scene(p + e.xxx));
  float openness = 0.4 + 2.0 * scene(p + 0.3 * normal);
  vec3 light = vec3(4.2, 2.1, 0.9) * max(dot(normal, sun), 0.0) * sunlight_at(p + 0.01 * normal) +
               mix(vec3(0.2, 0.11, 0.1), vec3(0.1, 0.14, 0.26), 0.5 + 0.5 * normal.y) * openness;
  vec3 surface = stone * (0.9 + 0.12 * perlin(p * vec3(3.0, 9.0, 3.0)));
  float haze = 1.0 - exp(-0.0016 * dot(p - eye, p - eye));
  return mix(surface * light, sky(way), haze);
}

void mainImage(out vec4 colour, vec2 pixel) {
  vec2 screen = (2.0 * pixel - iResolution.xy) / iResolution.y;
  float turn = iMouse.x > 0.0 ? 3.0 * (iMouse.x / iResolution.x - 0.5) : -0.2;
  vec3 from = eye, way = normalize(vec3(screen + vec2(0.0, 0.16), 1.7));
  way.xz *= mat2(cos(turn), sin(turn), -sin(turn), cos(turn));

  // The water is a mirror, tilted by its ripples.
  float to_water = way.y < 0.0 ? -eye.y / way.y : 1e9;
  float gone = march(eye, way, min(to_water, 51.0)), mirrored = 1.0;
  if (gone >= to_water || (gone > 50.0 && way.y < 0.0)) {
    from += way * min(to_water, 200.0);
    vec2 tilt = curl(vec3(from.xz * vec2(0.8, 1.9), 0.3 * iTime)).xy * ripples * 0.035 / (1.0 + 0.08 * to_water);
    way = reflect(way, normalize(vec3(tilt.x, 1.0, tilt.y)));
    way.y = abs(way.y);
    mirrored = mix(0.22, 1.0, pow(1.0 - way.y, 4.0));
    gone = march(from, way, 51.0);
  }
  vec3 light = mix(vec3(0.004, 0.02, 0.03), seen(from, way, gone), mirrored);
  colour = vec4(pow(1.0 - exp(-1.3 * light), vec3(0.4545)) + random(pixel) / 255.0, 1.0);
}
