// A user's vectors and functions, where OpenCL C's differ from GLSL's.
#pragma once

typedef float2 Vec2;
typedef float3 Vec3;
typedef float4 Vec4;
#define CONSTANT __constant
#define MAKE(Type) (Type)

// Its own cannot take a float and an integer together.
#undef min
#undef max
#undef clamp
#undef fract
#define min(a, b) ((b) < (a) ? (b) : (a))
#define max(a, b) ((a) < (b) ? (b) : (a))
#define clamp(x, low, high) min(max(x, low), high)
#define fract(x) ((x)-floor(x))
#define mod(x, y) ((x) - (y)*floor((x) / (y)))
