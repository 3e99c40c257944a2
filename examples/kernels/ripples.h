// Rain on a pond.   spindrift --kernel ripples.h

PARAM(float, speed, 1.0f, 0.0f, 10.0f)    // How fast the rings spread.
PARAM(float, rings, 36.0f, 4.0f, 100.0f)  // How close together they are.
PARAM(float, swell, 0.25f, 0.0f, 1.0f)    // How much the wind lifts the water.

// Each cell of a grid gets a drop now and then, each time in a new place.
float drop(vec2 at, vec2 cell, float t) {
  float clock = t * 0.25f + random(vec3(cell, 0.5f));
  float age = fract(clock);
  vec3 key = vec3(cell, floor(clock));
  vec2 centre = cell + vec2(random(key), random(key + 0.25f));
  float behind = age - distance(at, centre);
  if (behind < 0.0f) return 0.0f;
  return sin(behind * rings) * exp(-5.0f * behind) * (1.0f - age) * smoothstep(0.0f, 0.05f, behind);
}

float field(float x, float y, float t) {
  vec2 at = vec2(x, y);
  float height = swell * simplex(vec3(at * 0.6f, t * 0.1f));
  for (int row = -1; row <= 1; ++row) {
    for (int column = -1; column <= 1; ++column) {
      height += drop(at, floor(at) + vec2(float(column), float(row)), t * speed);
    }
  }
  return height;
}
