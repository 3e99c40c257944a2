// The faint, vignetted light behind particles.
vec3 backdrop(vec2 at) { return vec3(0.0022, 0.0032, 0.0062) * (1.0 - 1.7 * dot(at - 0.5, at - 0.5)); }
