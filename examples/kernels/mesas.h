// Tablelands cut from noise, with a constant table for their strata.
//   spindrift canyon --kernel mesas.h

PARAM(int, octaves, 7, 1, 12)            // How many sizes of detail there are.
PARAM(float, cliffs, 0.8f, 0.0f, 1.0f)   // How closely the ground follows the strata.
PARAM(float, cracks, 0.06f, 0.0f, 0.3f)  // How deeply it is split.

// The height that each eighth of the noise's range becomes.
const float strata[9] = {-0.6f, -0.5f, -0.42f, -0.38f, -0.3f, 0.1f, 0.14f, 0.55f, 0.6f};

float rolling(vec3 at) {
  float sum = 0.0f;
  float weight = 0.9f;
  for (int i = 0; i < octaves; ++i) {
    sum += weight * perlin(at);
    at = at * 2.03f + 17.0f;
    weight *= 0.5f;
  }
  return sum;
}

float field(float x, float y, float t) {
  float height = clamp(rolling(vec3(x, y, 0.5f)), -1.0f, 0.999f);
  float place = (height + 1.0f) * 4.0f;
  int below = int(place);
  float layered = mix(strata[below], strata[below + 1], smoothstep(0.3f, 0.7f, fract(place)));
  return mix(height, layered, cliffs) - cracks * cellular(vec3(x, y, 0.0f) * 9.0f);
}
