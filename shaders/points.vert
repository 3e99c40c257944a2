// Places a particle as a one-pixel point, with the light that its splat would have.

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
uniform mat4 to_clip;
uniform float brightness;
flat out vec3 light;

void main() {
  gl_Position = to_clip * vec4(position, 1.0);
  light =
      colour.rgb * colour.rgb * colour.a * min(brightness / (gl_Position.w * gl_Position.w), 64.0);
}
