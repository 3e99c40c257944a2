// A user's vectors and functions as GLSL has them, for the targets that are C++.
#pragma once

#include "user/cpp_vectors.h"

#define DEFINED_BY_USER FUNCTION
#define MAKE(Type) Type
#define BUILD(Type) Type {
#define BUILT }
#define AS_REAL *1.0f

#ifdef __CUDACC__
#define DIVIDEND
#define DIVISOR
#else
#include "user/cpu_division.h"

// clang-format off
BUILT_IN_1(sinh) BUILT_IN_1(cosh) BUILT_IN_1(exp2) BUILT_IN_1(log2) BUILT_IN_1(rint) BUILT_IN_1(trunc)
FUNCTION int abs(int x) { return x < 0 ? -x : x; }
// clang-format on
#endif

#define round rint
#define floatBitsToUint as_uint
#define uintBitsToFloat as_float

// CUDA's own cannot take a float and an integer together.
#define min smaller
#define max larger
template <class A, class B>
FUNCTION auto min(A a, B b) -> decltype(b < a ? +b : +a) {
  return b < a ? b : a;
}
template <class A, class B>
FUNCTION auto max(A a, B b) -> decltype(a < b ? +b : +a) {
  return a < b ? b : a;
}

FUNCTION float atan(float y, float x) { return atan2(y, x); }
FUNCTION float inversesqrt(float x) { return 1.0f / sqrt(x); }
FUNCTION float radians(float x) { return x * 0.017453292f; }
FUNCTION float degrees(float x) { return x * 57.29578f; }
FUNCTION float fract(float x) { return x - floor(x); }
FUNCTION float mod(float x, float y) { return x - y * floor(x / y); }
FUNCTION int sign(int x) { return (x > 0) - (x < 0); }
FUNCTION float sign(float x) { return x > 0.0f ? 1.0f : x < 0.0f ? -1.0f : 0.0f; }
FUNCTION float step(float edge, float x) { return x < edge ? 0.0f : 1.0f; }

#define UNARY(name) EACH_PLACE_1(FUNCTION, name, name)
#define BINARY(name) EACH_PLACE_2(FUNCTION, name, name)
// clang-format off
UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan) UNARY(sinh) UNARY(cosh)
UNARY(tanh) UNARY(exp) UNARY(exp2) UNARY(log) UNARY(log2) UNARY(sqrt) UNARY(inversesqrt) UNARY(abs)
UNARY(floor) UNARY(ceil) UNARY(round) UNARY(trunc) UNARY(fract) UNARY(sign) UNARY(radians)
UNARY(degrees)
BINARY(min) BINARY(max) BINARY(mod) BINARY(step) BINARY(pow) BINARY(atan) BINARY(atan2)
FUNCTION float dot(float a, float b) { return a * b; }
// clang-format on

template <class X, class Low, class High>
FUNCTION auto clamp(X x, Low low, High high) {
  return min(max(x, low), high);
}
template <class A, class B, class Share>
FUNCTION auto mix(A a, B b, Share share) {
  return a + (b - a) * share;
}
template <class From, class To, class X>
FUNCTION auto smoothstep(From from, To to, X x) {
  const auto t = clamp((x - from) / (to - from), 0.0f, 1.0f);
  return t * t * (3.0f - 2.0f * t);
}

FUNCTION float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
FUNCTION float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
FUNCTION float dot(Vec4 a, Vec4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
FUNCTION Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <class Vec>
FUNCTION float length(Vec a) {
  return sqrt(dot(a, a));
}
template <class Vec>
FUNCTION float distance(Vec a, Vec b) {
  return length(a - b);
}
template <class Vec>
FUNCTION Vec normalize(Vec a) {
  return a / length(a);
}
template <class Vec>
FUNCTION Vec reflect(Vec ray, Vec normal) {
  return ray - 2.0f * dot(normal, ray) * normal;
}
