// A short shader to start from: lines that ride on noise.

PARAM(float, lines, 40.0, 5.0, 120.0)  // Each PARAM is a slider, and this is its tooltip.
PARAM(colour, ink, vec3(0.3, 0.8, 1.0))

// It runs for every pixel, with y up. iTime is in seconds.
void mainImage(out vec4 colour, vec2 pixel) {
  vec2 p = pixel / iResolution.y;
  float swell = simplex(vec3(p * 1.1, 0.1 * iTime));
  float level = (p.y + 0.16 * swell) * lines;
  // fwidth says how much it changes in a pixel, so that each line is as sharp as it can be.
  float line = smoothstep(1.6, 0.4, abs(fract(level) - 0.5) / fwidth(level));
  vec3 tint = mix(ink, ink.brg, 0.5 + 0.7 * swell);
  colour = vec4(tint * (0.07 + 0.9 * line), 1.0);
}
