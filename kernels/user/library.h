// The noise that a user's kernel may call, beside GLSL's functions. docs/live-kernels.md lists all.
#pragma once

FUNCTION float perlin(Vec3 p) {
  return cubic_noise(location_of(p.x, p.y, p.z), plain_octave()).value;
}

FUNCTION float simplex(Vec3 p) {
  return simplex_noise(location_of(p.x, p.y, p.z), plain_octave()).value;
}

FUNCTION float cellular(Vec3 p) { return distance_to_nearest(location_of(p.x, p.y, p.z)); }

FUNCTION float random(Vec3 p) {
  return fma(white_noise(location_of(p.x, p.y, p.z), plain_octave()).value, 0.5f, 0.5f);
}

FUNCTION Vec3 curl(Vec3 p) {
  const Float3 velocity = unit_curl(p.x, p.y, p.z);
  return MAKE(Vec3)(velocity.x, velocity.y, velocity.z);
}
