// Float3 for the targets that are C++; GLSL and OpenCL C have it built in.

struct Float3 {
  Float x, y, z;
};

FUNCTION Float3 vec3(Float x, Float y, Float z) { return {x, y, z}; }
FUNCTION Float3 operator+(Float3 a, Float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
FUNCTION Float3 operator-(Float3 a, Float3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
FUNCTION Float3 operator*(Float3 a, Float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
