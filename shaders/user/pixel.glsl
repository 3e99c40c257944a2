// Follows a shader's own code. kernels/user/pixel.h is the other half.

void main() {
  spindrift_gl_FragCoord.xy = vec2(spindrift_input(0), spindrift_input(1));
  vec2 spindrift_place = spindrift_gl_FragCoord.xy;
  vec4 spindrift_colour;
  mainImage(spindrift_colour, spindrift_place);
  spindrift_give(spindrift_is_discarded ? vec4(0.0) : spindrift_colour);
}
