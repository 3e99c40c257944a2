// A user's vectors and functions, where OpenCL C's differ from GLSL's.
#pragma once

#define OVERLOADED FUNCTION __attribute__((overloadable))
#define DEFINED_BY_USER OVERLOADED
#define CONSTANT __constant

typedef float2 Vec2;
typedef float3 Vec3;
typedef float4 Vec4;
#define MAKE(Type) (Type)
#define BUILD(Type) (Type) {
#define BUILT }
#define AS_REAL *1.0f
#define DIVIDEND
#define DIVISOR
#define SWIZZLE(letters, indices) letters
#define ASSIGNED SWIZZLE

// These are functions, since macros would double their arguments at each level of nesting.
#define ORDERED(Result, A, B)                                   \
  OVERLOADED Result smaller(A a, B b) { return b < a ? b : a; } \
  OVERLOADED Result larger(A a, B b) { return a < b ? b : a; }
#define OF_REALS(T)                                           \
  ORDERED(T, T, T)                                            \
  OVERLOADED T magnitude(T x) { return fabs(x); }             \
  OVERLOADED T sign_of(T x) { return sign(x); }               \
  OVERLOADED T fraction_of(T x) { return x - floor(x); }      \
  OVERLOADED T angle_of(T slope) { return atan(slope); }      \
  OVERLOADED T angle_of(T y, T x) { return atan2(y, x); }     \
  OVERLOADED T mod(T x, T y) { return x - y * floor(x / y); } \
  OVERLOADED T reflect(T ray, T normal) { return ray - 2.0f * dot(normal, ray) * normal; }

// Its own min and max cannot take a float and an integer together.
// clang-format off
OF_REALS(float) OF_REALS(Vec2) OF_REALS(Vec3) OF_REALS(Vec4)
ORDERED(int, int, int) ORDERED(float, float, int) ORDERED(float, int, float)
ORDERED(uint, uint, uint) ORDERED(uint, uint, int) ORDERED(uint, int, uint)
ORDERED(float, float, uint) ORDERED(float, uint, float)
OVERLOADED int magnitude(int x) { return x < 0 ? -x : x; }
OVERLOADED int sign_of(int x) { return (x > 0) - (x < 0); }
// clang-format on

#undef abs
#undef atan
#undef clamp
#undef fract
#undef max
#undef min
#undef round
#undef sign
#define abs magnitude
#define atan angle_of
#define clamp(x, low, high) min(max(x, low), high)
#define floatBitsToUint as_uint
#define fract fraction_of
#define inversesqrt rsqrt
#define max larger
#define min smaller
#define round rint
#define sign sign_of
#define uintBitsToFloat as_float
