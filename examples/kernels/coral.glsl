// Gray and Scott's reaction-diffusion, lit as a relief. Drag to sow more.
#pragma set shader.steps=12

PARAM(float, feed, 0.046, 0.02, 0.07)   // How fast the first chemical flows in.
PARAM(float, kill, 0.0615, 0.05, 0.07)  // How fast the second drains away.
PARAM(colour, tips, vec3(1.0, 0.45, 0.32))
PARAM(colour, water, vec3(0.02, 0.13, 0.2))

vec2 amounts(ivec2 cell) {
  return texelFetch(iChannel0, clamp(cell, ivec2(0), ivec2(iResolution.xy) - 1), 0).xy;
}

#pragma buffer A

// x feeds y, which breeds where there is enough of both.
void mainImage(out vec4 state, vec2 pixel) {
  ivec2 cell = ivec2(pixel);
  vec2 here = amounts(cell), around = -here;
  for (int i = 0; i < 4; i++) {
    ivec2 side = ivec2[](ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1))[i];
    around += 0.2 * amounts(cell + side) + 0.05 * amounts(cell + side + ivec2(-side.y, side.x));
  }
  // Farther out it drains faster, which turns mazes into spots.
  float drain = kill + 0.004 * (length(pixel / iResolution.xy - 0.5) - 0.3);
  float bred = here.x * here.y * here.y;
  here += vec2(1.0, 0.5) * around + vec2(feed * (1.0 - here.x) - bred, bred - (feed + drain) * here.y);

  if (iFrame == 0) here = vec2(1.0, step(cellular(pixel / 70.0), 0.07));
  if (iMouse.z > 0.0 && distance(pixel, iMouse.xy) < 9.0) here = vec2(0.5, 0.5);
  state = vec4(clamp(here, 0.0, 1.0), 0.0, 1.0);
}

#pragma image

void mainImage(out vec4 colour, vec2 pixel) {
  ivec2 cell = ivec2(pixel), x = ivec2(1, 0), y = ivec2(0, 1);
  float height = amounts(cell).y;
  vec2 slope = vec2(amounts(cell + x).y - amounts(cell - x).y, amounts(cell + y).y - amounts(cell - y).y);
  vec3 normal = normalize(vec3(-7.0 * slope, 1.0)), lamp = normalize(vec3(-0.5, 0.6, 0.7));

  float grown = smoothstep(0.1, 0.26, height), out_far = length(pixel / iResolution.xy - 0.5);
  vec3 flesh = mix(tips, tips.bgr, smoothstep(0.15, 0.65, out_far));
  float shadow = 1.0 - 2.2 * amounts(cell + ivec2(-3, 4)).y * (1.0 - grown);
  vec3 lit = mix(water * shadow, flesh, grown) * (0.3 + 0.85 * max(dot(normal, lamp), 0.0));
  lit += grown * 0.45 * pow(max(reflect(-lamp, normal).z, 0.0), 24.0);
  colour = vec4(lit * (1.15 - 0.7 * out_far), 1.0);
}
