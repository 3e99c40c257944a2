// Places a vertex of a solid's surface.

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
uniform mat4 to_clip;
out vec3 tint;

void main() {
  gl_Position = to_clip * vec4(position, 1.0);
  tint = colour.rgb;
}
