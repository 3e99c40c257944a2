// Smoke in a two-dimensional fluid. Drag to stir it.
#pragma set shader.steps=4

PARAM(float, swirl, 0.1, 0.0, 0.3)      // How much small eddies are strengthened.
PARAM(float, buoyancy, 1.0, 0.0, 2.0)   // How fast the smoke rises.
PARAM(float, fading, 0.12, 0.01, 1.0)   // The share of it that goes in a second.

// The fluid is at most 360 cells high, so that it moves alike in a picture of any size.
float cell = max(iResolution.y / 360.0, 1.0);

vec4 fluid(vec2 pixel) { return texture(iChannel0, pixel / iResolution.xy); }
vec4 smoke(vec2 pixel) { return texture(iChannel1, pixel / iResolution.xy); }
float puff(vec2 pixel, vec2 at, float radius) { return smoothstep(radius * iResolution.y / 360.0, 0.0, distance(pixel, at)); }
vec2 vent(int i) { return iResolution.xy * vec2(0.25 + 0.25 * float(i), 0.08); }

#pragma buffer A

// The velocity, the pressure and the spin. The fluid is a little springy, so its pressure needs no solver.
void mainImage(out vec4 state, vec2 pixel) {
  vec2 from = pixel - fluid(pixel).xy * cell;
  vec4 east = fluid(from + vec2(cell, 0.0)), west = fluid(from - vec2(cell, 0.0));
  vec4 north = fluid(from + vec2(0.0, cell)), south = fluid(from - vec2(0.0, cell));
  vec4 mean = 0.25 * (east + west + north + south);
  state = mix(fluid(from), mean, vec4(0.45, 0.45, 1.0, 0.0));
  state.xy -= 0.3 * vec2(east.z - west.z, north.z - south.z);
  state.z = 0.999 * state.z - 0.3 * (east.x - west.x + north.y - south.y);
  state.w = east.y - west.y - north.x + south.x;

  vec2 to_eddy = vec2(abs(east.w) - abs(west.w), abs(north.w) - abs(south.w));
  state.xy += swirl * state.w * vec2(to_eddy.y, -to_eddy.x) / (length(to_eddy) + 1e-5);
  state.y += 0.003 * buoyancy * smoke(pixel).a;
  for (int i = 0; i < 3; i++) {
    vec2 jet = vec2(0.5 * sin(0.9 * iTime + 2.4 * float(i)), 1.2);
    state.xy = mix(state.xy, jet, 0.3 * puff(pixel, vent(i), 18.0));
  }
  // The mouse drags the fluid along with it, from where buffer C last saw it.
  vec4 last = texelFetch(iChannel2, ivec2(0), 0);
  if (iMouse.z > 0.0 && last.z > 0.0) state.xy += 0.12 * (iMouse.xy - last.xy) / cell * puff(pixel, iMouse.xy, 22.0);

  state.xy *= 0.9995 / max(0.5 * length(state.xy), 1.0);
  if (any(lessThan(min(pixel, iResolution.xy - pixel), vec2(cell)))) state.xy = vec2(0.0);
}

#pragma buffer B

// The smoke's colour and its amount, carried by the fluid.
void mainImage(out vec4 state, vec2 pixel) {
  state = smoke(pixel - fluid(pixel).xy * cell) * (1.0 - fading * iTimeDelta);
  const vec3 inks[3] = {vec3(1.0, 0.25, 0.08), vec3(0.75, 0.15, 0.9), vec3(0.08, 0.55, 1.0)};
  for (int i = 0; i < 3; i++) state = mix(state, vec4(inks[i], 1.0) * 1.6, 0.2 * puff(pixel, vent(i), 17.0));
  if (iMouse.z > 0.0) state = mix(state, vec4(1.6, 1.3, 0.6, 1.0), 0.15 * puff(pixel, iMouse.xy, 12.0));
}

#pragma buffer C

void mainImage(out vec4 state, vec2 pixel) { state = iMouse; }

#pragma image

// Lit from above: smoke is brighter where there is less of it in the way.
void mainImage(out vec4 colour, vec2 pixel) {
  vec4 here = smoke(pixel);
  float relief = clamp(1.0 + 1.4 * (here.a - smoke(pixel + cell * vec2(-1.5, 2.5)).a), 0.4, 2.0);
  vec3 light = here.rgb * here.rgb * relief / (here.a + 0.25) * 1.5 + vec3(0.002, 0.003, 0.007);
  colour = vec4(pow(1.0 - exp(-light), vec3(0.4545)), 1.0);
}
