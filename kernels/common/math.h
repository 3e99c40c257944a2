// Arithmetic that gives the same bits on every target.
//
// Hardware division, square roots and sines round differently from one vendor to the next, so
// these take a fixed number of fused multiply-adds instead. Each is good to about 2e-7.
#pragma once

#include "common/triple.h"

FUNCTION Float saturate01(Float value) { return min(max(value, 0.0f), 1.0f); }

FUNCTION Float limited(Float value, float most) { return min(max(value, -most), most); }

// Perlin's quintic ease: flat to the second derivative at 0 and 1.
FUNCTION Float fade(Float t) { return t * t * t * fma(fma(t, 6.0f, -15.0f), t, 10.0f); }

FUNCTION Float fade_slope(Float t) {
  const Float hump = t * (1.0f - t);
  return hump * hump * 30.0f;
}

// The top 23 bits as a number in [0, 1).
FUNCTION Float unit_float(Uint bits) { return as_float((bits >> 9) | 0x3F800000u) - 1.0f; }

// For positive x.
FUNCTION Float reciprocal(Float x) {
  Float y = as_float(0x7EF311C7u - as_uint(x));
  REPEAT(i, 0, 3) y = fma(fma(-x, y, 1.0f), y, y);
  return y;
}

// For x of zero or more. Zero gives a large finite number.
FUNCTION Float inverse_square_root(Float x) {
  const Float less_half = x * -0.5f;
  Float y = as_float(0x5F375A86u - (as_uint(x) >> 1));
  REPEAT(i, 0, 3) y = y * fma(less_half * y, y, 1.5f);
  return y;
}

// The same to one part in 1,500, in a single step. The constants are Jan Kadlec's.
FUNCTION Float rough_inverse_root(Float x) {
  const Float y = as_float(0x5F1FFFF9u - (as_uint(x) >> 1));
  return y * fma(x * y * -0.703952253f, y, 1.68191409f);
}

FUNCTION Float square_root(Float x) { return x * inverse_square_root(x); }

// Exact at powers of two, and a straight line between them. For positive x.
FUNCTION Float linear_log2(Float x) {
  return to_float(as_int(as_uint(x) - 0x3F800000u)) * 1.1920929e-7f;
}

// The angle is in turns, which makes reducing it exact.
FUNCTION Float cosine(Float turns) {
  const Float x = abs(turns - floor(turns) - 0.5f) - 0.25f;
  const Float xx = x * x;
  const Float tail = fma(fma(39.5367061f, xx, -76.5497823f), xx, 81.6010041f);
  return x * fma(fma(tail, xx, -41.3416550f), xx, 6.28318516f);
}

FUNCTION Float sine(Float turns) { return cosine(turns - 0.25f); }

// For an `i` that the compiler knows.
#define COMPONENT(four, i) \
  ((i) == 0 ? (four).x : (i) == 1 ? (four).y : (i) == 2 ? (four).z : (four).w)

FUNCTION Float3 vector_of(Triple triple) { return vec3(triple.x, triple.y, triple.z); }
FUNCTION Float3 xyz(Float4 four) { return vec3(four.x, four.y, four.z); }
FUNCTION Float4 joined(Float3 three, Float w) { return vec4(three.x, three.y, three.z, w); }

FUNCTION Float dot3(Float3 a, Float3 b) { return fma(a.x, b.x, fma(a.y, b.y, a.z * b.z)); }

FUNCTION Float rough_length(Float3 vector) {
  const Float square = dot3(vector, vector);
  return square * rough_inverse_root(square);
}

FUNCTION Float3 cross3(Float3 a, Float3 b) {
  return vec3(fma(a.y, b.z, -(a.z * b.y)), fma(a.z, b.x, -(a.x * b.z)),
              fma(a.x, b.y, -(a.y * b.x)));
}

FUNCTION Float3 add_scaled(Float3 base, Float3 direction, Float scale) {
  return vec3(fma(direction.x, scale, base.x), fma(direction.y, scale, base.y),
              fma(direction.z, scale, base.z));
}

FUNCTION Float3 select3(Bool condition, Float3 a, Float3 b) {
  return vec3(select(condition, a.x, b.x), select(condition, a.y, b.y),
              select(condition, a.z, b.z));
}

FUNCTION Float3 limited3(Float3 vector, float most) {
  return vec3(limited(vector.x, most), limited(vector.y, most), limited(vector.z, most));
}

FUNCTION Float3 min3(Float3 a, Float3 b) {
  return vec3(min(a.x, b.x), min(a.y, b.y), min(a.z, b.z));
}

FUNCTION Float3 max3(Float3 a, Float3 b) {
  return vec3(max(a.x, b.x), max(a.y, b.y), max(a.z, b.z));
}

// Adding this rounds a magnitude under 2^22 to a whole number, which is then in the sum's low bits.
// That is quicker than a GPU's own rounding.
#define ROUNDER 12582912.0f

#ifdef TARGET_GLSL
// NVIDIA's compiler sometimes cancels the two additions, precise or not.
#define nearest_whole roundEven
#else
FUNCTION Float nearest_whole(Float x) { return (x + ROUNDER) - ROUNDER; }
#endif

FUNCTION Float lerp(Float a, Float b, Float share) { return fma(b - a, share, a); }

// A signed integer modulo `period`, from 0 up; or unchanged if the period is zero. The quotient
// must be under 2^20, so that its estimate is within a half.
FUNCTION Uint modulo(Uint value, uint period, Float inverse_period) {
  const Float quotient = nearest_whole(to_float(as_int(value)) * inverse_period);
  const Uint rest = value - as_uint(to_int(quotient)) * period;
  return rest + select(as_int(rest) < 0, period, 0u);
}
