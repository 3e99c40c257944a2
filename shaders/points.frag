// Adds a point's light to its pixel.

flat in vec3 light;
layout(location = 0) out vec4 added;

void main() { added = vec4(light, 0.0); }
