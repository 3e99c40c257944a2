// A user's vectors and functions as GLSL has them, for the targets that are C++.
#pragma once

#define MAKE(Type) Type

// A single number stands for a vector with it in every place.
struct Vec2 {
  float x, y;
  Vec2() = default;
  METHOD constexpr Vec2(float all) : x(all), y(all) {}
  METHOD constexpr Vec2(float a, float b) : x(a), y(b) {}
};

struct Vec3 {
  float x, y, z;
  Vec3() = default;
  METHOD constexpr Vec3(float all) : x(all), y(all), z(all) {}
  METHOD constexpr Vec3(float a, float b, float c) : x(a), y(b), z(c) {}
  METHOD constexpr Vec3(Vec2 two, float c) : x(two.x), y(two.y), z(c) {}
};

struct Vec4 {
  float x, y, z, w;
  Vec4() = default;
  METHOD constexpr Vec4(float all) : x(all), y(all), z(all), w(all) {}
  METHOD constexpr Vec4(float a, float b, float c, float d) : x(a), y(b), z(c), w(d) {}
  METHOD constexpr Vec4(Vec3 three, float d) : x(three.x), y(three.y), z(three.z), w(d) {}
};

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

FUNCTION float fract(float x) { return x - floor(x); }
FUNCTION float mod(float x, float y) { return x - y * floor(x / y); }
FUNCTION float sign(float x) { return x > 0.0f ? 1.0f : x < 0.0f ? -1.0f : 0.0f; }
FUNCTION float step(float edge, float x) { return x < edge ? 0.0f : 1.0f; }

// Defines a function of vectors as that of each place.
#define EACH_PLACE_1(name, function)                                                   \
  FUNCTION Vec2 name(Vec2 a) { return {function(a.x), function(a.y)}; }                \
  FUNCTION Vec3 name(Vec3 a) { return {function(a.x), function(a.y), function(a.z)}; } \
  FUNCTION Vec4 name(Vec4 a) {                                                         \
    return {function(a.x), function(a.y), function(a.z), function(a.w)};               \
  }
#define EACH_PLACE_2(name, of)                                                              \
  FUNCTION Vec2 name(Vec2 a, Vec2 b) { return {of(a.x, b.x), of(a.y, b.y)}; }               \
  FUNCTION Vec3 name(Vec3 a, Vec3 b) { return {of(a.x, b.x), of(a.y, b.y), of(a.z, b.z)}; } \
  FUNCTION Vec4 name(Vec4 a, Vec4 b) {                                                      \
    return {of(a.x, b.x), of(a.y, b.y), of(a.z, b.z), of(a.w, b.w)};                        \
  }
#define UNARY(name) EACH_PLACE_1(name, name)
#define BINARY(name) EACH_PLACE_2(name, name)
#define OPERATOR(sign, name)                                 \
  FUNCTION float name(float a, float b) { return a sign b; } \
  EACH_PLACE_2(operator sign, name)                          \
  template <class Vec, class Other>                          \
  FUNCTION Vec& operator sign##=(Vec& a, Other b) {          \
    return a = a sign b;                                     \
  }

// clang-format off
OPERATOR(+, plus) OPERATOR(-, minus) OPERATOR(*, times) OPERATOR(/, over) EACH_PLACE_1(operator-, -)
UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan) UNARY(tanh) UNARY(exp) UNARY(log)
UNARY(sqrt) UNARY(abs) UNARY(floor) UNARY(ceil) UNARY(fract) UNARY(sign)
BINARY(min) BINARY(max) BINARY(mod) BINARY(step) BINARY(pow) BINARY(atan2)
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
