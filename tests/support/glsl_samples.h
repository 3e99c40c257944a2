// Kernels that between them use all of the language.
#pragma once

#include <string_view>

namespace spindrift::test {

// Each line of `apply` tries one part of the dialect, and its comment is the right answer.
inline constexpr std::string_view every_feature = R"(#pragma once
#define TWICE(x) (2 * helper(x))  /* A macro that calls a helper. */
PARAM(float, Gain, 1.5f, -2, 2.0)
PARAM(int, half, 3, 0, 9);
const float third = 1.0 / 3.0;
static const vec2 corner = vec2(3.0, 4.0);
const int squares[4] = {0, 1, 4, 9};
const float halves[2] = {0.5f, 0.25f};
struct Ray { vec3 origin; float length; };

float helper(const float x);
float fade(void) { return Gain; }
float shadows(float Gain) { return Gain; }
Ray load(float x) { Ray ray; ray.origin = vec3(x); ray.length = x + 1.0; return ray; }
static inline float helper(const float x) { return x * fade(); }

float looped(int count) {
  float sum = 0;
  for (int i = 0; i < 100; i++) {
    if (i == count) break;
    if (i % 2 == 1) continue;
    sum += float(i);
  }
  while (sum > 100.0) sum -= 1e2;
  return sum;
}

float apply(float a) {
  int line = int(a);
  vec3 v = vec3(1, 2, 2);
  vec4 sample = vec4(v, 4.0);
  if (line-- == 0) return TWICE(2.0);  // 6
  if (line-- == 0) return shadows(7.0) + third * 3.0;  // 8
  if (line-- == 0) return float(squares[min(half + 5, 3)]) + halves[1];  // 9.25
  if (line-- == 0) return load(2.0).origin.z + load(2.0).length;  // 5
  if (line-- == 0) return looped(half * 2 + 1);  // 12
  if (line-- == 0) return length(corner) + length(v) + length(sample) + distance(v, -v);  // 19
  if (line-- == 0) return dot(normalize(v), cross(v, vec3(corner, 0.0)) + v / 3.0);  // 1
  if (line-- == 0) return max(Gain, 0) + min(0, Gain) + clamp(Gain, 0, 1);  // 2.5
  if (line-- == 0) return mix(v, 2.0 * v, 0.25).y + clamp(v, 0.0, 1.5).z + max(v, 1.5).x;  // 5.5
  if (line-- == 0) return fract(-0.25) + mod(-1.0, 3.0) + mod(v, 2.0).x + fract(v * 0.3).y;  // 4.35
  if (line-- == 0) return step(1.5, v).x + smoothstep(0.0, 4.0, v).y + sign(-Gain);  // -0.5
  if (line-- == 0) return abs(floor(-v * 0.75)).x + ceil(Gain) + sqrt(sample).w;  // 5
  if (line-- == 0) return sin(asin(0.5)) + cos(acos(0.25)) + tan(atan(2.0)) + tanh(0.0);  // 2.75
  if (line-- == 0) return exp(log(3.0)) + pow(2.0, 3.0) + pow(v, v).y + atan2(1.0, -1.0);  // 17.35619
  v += 1.0;
  v *= v;
  if (line-- == 0) return v.x + float(uint(a) >> 1u);  // 11
  return perlin(vec3(3.0, -7.0, 2.0)) + 0x10;  // 16
})";

// The same, for what people bring from GLSL.
inline constexpr std::string_view shader_habits = R"(PARAM(float, step, 0.5, 0, 1)
PARAM(int, zero, 0, 0, 9)
const float PI = 3.25, TAU = 2. * PI, blend = 2., scale = 4.;
const int N = 3;
const vec3 tint = vec3(1, 2. / 4., 0);
const float weights[N] = float[N](.5, .25, PI);
struct Hit { float r, scale; vec3 p; bool inside; };
const Hit none = Hit(9., 1., vec3(0), false);
#define MODE 2
#define load(v) clamp(v, 0., 1.)
#define S smoothstep
#define float2 vec2
#if MODE == 1
mat2 shape(ivec2 p) { return mat2(1); }
#elif defined(MODE) && MODE / MODE == 1
highp float shape(const in vec2 _st) { return _st.y; }
#endif
#define SHAPE shape
float random(float n) { return n + 1.; }
float random(vec2 p) { return p.x * p.y; }
Hit closer(Hit a, struct Hit b) { if (a.r < b.r) { return a; } else return b; }

float apply(in float a) {
  int line = int(a);
  float random = random(2.), max = 2., half = .5, texture = 1., KIND = 2., out = 1., list[N];
  if (line-- == 0) return random + max + half + texture + KIND + out + step(step, 1.);  // 10.5
  if (line-- == 0) return random(vec2(2, 3)) + SHAPE(float2(1, 2)) + load(TAU) + S(0., 2., 1.);  // 9.5
  for (int i = 0; i < N; i++) list[i] = weights[i] * scale;
  if (line-- == 0) return list[2] + tint.g * blend + tint[0];  // 15
  Hit hit = closer(none, Hit(2., scale, tint.zyx, bool(N)));
  if (line-- == 0) return hit.inside ? hit.r + hit.scale + hit.p.b : 0.;  // 7
  vec4 q = vec4(vec2(1, 2), vec2(3, 4));
  q.xy = q.yx;
  q.wz *= vec2(2, 3);
  q.st /= N - 1;
  if (line-- == 0) return dot(q, vec4(1, q.wzy.xy, 10));  // 166
  if (line-- == 0) return sqrt(4) + pow(2, N) + mix(0, 4, .5) + float(abs(-N) % 2 + sign(-N));  // 12
  if (line-- == 0) return degrees(atan(1., -1.)) + cos(radians(60.)) + length(-2.);  // 137.5
  if (line-- == 0) return round(2.5) + trunc(-1.5) + exp2(3.) + log2(8.) + inversesqrt(4.);  // 12.5
  if (line-- == 0) return reflect(q.xy, vec2(0, 1)).y + cosh(0.) + sinh(0.) + fma(2., 3., 1.);  // 7.5
  if (line-- == 0) return uintBitsToFloat(floatBitsToUint(1.) | 0x400000u);  // 1.5
  int undefined = N / zero + N % zero;
  undefined /= zero;
  return min(float(abs(undefined) & 1), 0.) + a / a;  // 1
})";

// The same, for the rest of GLSL.
inline constexpr std::string_view whole_language = R"(#version 300 es
precision highp float;
PARAM(vec2, shift, vec2(1, -2.5), -4, 4)
PARAM(colour, tint, vec3(1, 0.5, 0.25))
PARAM(bool, is_lit, true)
PARAM(int, far, 99, -99, 99)
const float root_two = sqrt(2.);
const vec2 corners[3] = vec2[](vec2(1, 2), vec2(3, 4), vec2(5, 6));
struct Body { mat2 turn; float history[3]; ivec2 cell; };
float calls = shift.x, unset;
int tally[5];

void swap(inout vec2 a, out vec2 b) { b = a; a = a.yx; calls++; }
float last(float list[3]) { list[0] = 9.; return list[list.length() - 1]; }
float twice(float x) { return x + x; }
vec2 twice(vec2 x) { return vec2(twice(x.x), twice(x.y)); }
float round(float x, float unit) { return unit * floor(x / unit + .5); }
float falls_off(float x) { if (x < 0.) return 1.; }
int chosen(int n) {
  int sum = 0;
  do {
    switch (n++) {
      case 0: sum += 1;
      case 1: case 2: switch (sum += 10) { default: continue; }
      default: sum += 100;
      case 7: break;
      case 8: return -1;
    }
    sum += 1000;
  } while (n < 4);
  return sum;
}

float apply(float a) {
  int line = int(a);
  mat3 m = mat3(2, 0, 1, 1, 3, 0, 0, 1, 4) + a * 0.;
  vec2 p = vec2(1, 2), q;
  swap(p, q);
  Body body = Body(mat2(0, 1, -1, 0), float[](1., 2., 3.), ivec2(7, -7));
  if (line-- == 0) return dot(p, vec2(10, 1)) + 100. * q.y + calls + unset;  // 223
  if (line-- == 0) return determinant(m) + (inverse(m) * m)[2][2] + transpose(m)[0][1];  // 27
  if (line-- == 0) return (m * vec3(1, 2, 3)).x + 10. * (vec3(1, 2, 3) * m).x;  // 54
  if (line-- == 0) return (mat2x3(m) * body.turn)[1].z + outerProduct(p, vec3(1, 2, 3))[2].x;  // 5
  if (line-- == 0) return last(body.history) + body.history[0] + twice(shift).y;  // -1
  if (line-- == 0) return corners[far].x + corners[-far].y + p[far] + m[far][far];  // 12
  for (int i = 0; i < 9; i++) tally[i] += i;
  if (line-- == 0) return float(tally[4] + tally[line + 2]);  // 31
  if (line-- == 0) return float((body.cell / 2).y + (body.cell % 4).y + (body.cell >> 1).y);  // -10
  if (line-- == 0) return float(chosen(line + 1) + chosen(7) + chosen(far - 91));  // 2130
  if (line-- == 0) return tint.g + float(is_lit) + float(p == q.yx) + float(any(lessThan(p, q)));  // 3.5
  if (line-- == 0) return round(7., 2.) + round(a - 7.5) + falls_off(a) + root_two * root_two;  // 12
  if (line-- == 0) return modf(a + .25, q.x) + q.x + ldexp(frexp(a + 1., line), 2) + float(line);  // 18.25
  if (line-- == 0) return refract(vec2(.6, -.8), vec2(0, 1), .5).x + faceforward(p, p, p).x;  // -1.7
  uint bits = uint(a) << 4;
  if (line-- == 0) return float(bitCount(bits) + findMSB(bits) + findLSB(bits) + findMSB(-far));  // 20
  if (line-- == 0) return float(bitfieldExtract(int(bits), 5, 3) + int(bitfieldReverse(bits) >> 24));  // 6
  if (line-- == 0) return unpackHalf2x16(packHalf2x16(vec2(a, -.1))).y + unpackUnorm4x8(bits).x;  // 0.84118
  if (line-- == 0) return float(int(a * 1e10) / 1000000000) + float(uint(a * 2e8) / 1000000000u);  // 5
  float nan = (a - a) / unset;
  if (line-- == 0) return max(nan, 1.) + min(2., nan) + clamp(nan, 4., 5.) + float(isnan(nan) && int(nan) == 0);  // 8
  return pow(-shift.x * 2., a - 15.) + pow(unset, unset) + mod(a, 3.) + float(isinf(1. / unset));  // -6
})";

}  // namespace spindrift::test
