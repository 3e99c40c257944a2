// Rounds a sprite into a sphere, and says which grain it is. Lighting waits until that is settled.

flat in vec3 grain;
#ifdef QUADS
in vec2 across;
#endif
layout(location = 0) out float number;
layout(depth_greater) out float gl_FragDepth;

void main() {
#ifndef QUADS
  vec2 across = 2.0 * gl_PointCoord - 1.0;
#endif
  float height_squared = 1.0 - dot(across, across);
  if (height_squared < 0.0) discard;
  gl_FragDepth = grain.y - grain.z * sqrt(height_squared);
  number = grain.x;
}
