// Places a grain as a sprite, at the depth of its nearest point. It is a point, or with QUADS an
// instance of a strip of four corners.

layout(location = 0) in vec3 position;
uniform mat4 to_clip;
uniform vec3 origin, inward;  // Depth, from 0 to 1, is measured from the one along the other.
uniform float radius, pixels_a_unit;
flat out vec3 grain;  // Its number from 1, the depth of its centre, and its radius as a depth.
#ifdef QUADS
uniform vec2 viewport;
uniform int first_instance;
out vec2 across;
#endif

void main() {
  grain = vec3(gl_VertexID + 1, dot(position - origin, inward), radius * length(inward));
  gl_Position = to_clip * vec4(position, 1.0);
  gl_Position.z = (2.0 * (grain.y - grain.z) - 1.0) * gl_Position.w;
#ifdef QUADS
  grain.x = float(first_instance + gl_InstanceID + 1);
  across = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
  gl_Position.xy += across * (2.0 * radius * pixels_a_unit) / viewport;
#else
  gl_PointSize = 2.0 * radius * pixels_a_unit / gl_Position.w;
#endif
}
