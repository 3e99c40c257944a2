// The kernel dialect's types and conversions in GLSL, which the views' shaders may use too.

#define TARGET_GLSL

#define float4 vec4
#define uint4 uvec4

#define Float float
#define Int int
#define Uint uint
#define Bool bool
#define Float3 vec3
#define Float4 vec4
#define Uint2 uvec2
#define Uint4 uvec4

#define FUNCTION
#define TABLE(type, name, size) const type name[size]
#define SELDOM(condition) (condition)
#define STRUCT(Name) struct Name
#define LANES 1

#define to_float float
#define to_int int
#define as_float uintBitsToFloat
#define as_int int
uint as_uint(int value) { return uint(value); }
uint as_uint(float value) { return floatBitsToUint(value); }

// Written in place, a choice between choices would become branches.
float select(bool condition, float a, float b) { return condition ? a : b; }
uint select(bool condition, uint a, uint b) { return condition ? a : b; }
