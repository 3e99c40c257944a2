// Keeps a surface's own colour, for shaders/solid.comp to light.

in vec3 tint;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(tint, 1.0); }
