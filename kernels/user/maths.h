// GLSL's arithmetic, for the code that app/language writes. Whole numbers are all Uints.
//
// Each function gives the same bits on every target, for any argument. With FAST_MATHS a GPU takes
// its own instructions instead, whose rounding is its own.
#pragma once

#include "common/math.h"

#if defined(TARGET_GLSL)
#define round_even roundEven
#define least min
#define greatest max
#define own_reciprocal(x) (1.0f / (x))
#define own_inverse_root inversesqrt
#define OWN(name) name
#elif defined(TARGET_OPENCL)
#define round_even rint
#define least fmin
#define greatest fmax
#define own_reciprocal native_recip
#define own_inverse_root native_rsqrt
#define OWN(name) native_##name
#elif defined(TARGET_CUDA)
#define round_even rintf
#define least fminf
#define greatest fmaxf
#define own_reciprocal(x) __fdividef(1.0f, x)
#define own_inverse_root rsqrtf
#define OWN(name) __##name##f
#define __exp2f exp2f
#define __sqrtf(x) own_reciprocal(rsqrtf(x))
#else
// As on a GPU, a number wins over a NaN.
FUNCTION Float least(Float a, Float b) { return select(b == b, min(b, a), a); }
FUNCTION Float greatest(Float a, Float b) { return select(b == b, max(b, a), a); }
#endif

#define SIGN_BIT 0x80000000u
#define INFINITE as_float(0x7F800000u)
#define NOT_A_NUMBER as_float(0x7FC00000u)
#define HALF_PI 1.57079637f

FUNCTION Bool is_number(Float x) { return as_uint(x) << 1 <= 0xFF000000u; }
FUNCTION Bool is_infinite(Float x) { return as_uint(x) << 1 == 0xFF000000u; }
FUNCTION Float clamped(Float x, Float low, Float high) { return least(greatest(x, low), high); }

// `magnitude`, negated if the top bit of `bits` is set.
FUNCTION Float flipped(Float magnitude, Uint bits) {
  return as_float(as_uint(magnitude) ^ (bits & SIGN_BIT));
}

#if FAST_MATHS && !defined(TARGET_CPU)
#define quotient(a, b) ((a) * own_reciprocal(b))
#define root OWN(sqrt)
#define inverse_root own_inverse_root
#define sin_of OWN(sin)
#define cos_of OWN(cos)
#define exp2_of OWN(exp2)
#define log2_of OWN(log2)
#define log2_of_base log2_of
#else

#ifdef TARGET_CPU
FUNCTION Float quotient(Float a, Float b) { return a / b; }
#define root exact_root
#elif defined(IN_SOFTWARE)
// The corrections below would meet the sums that its `fma` rounds twice. Its compiler takes a
// division by a constant zero for zero.
FUNCTION Float quotient(Float a, Float b) {
  return select(b == 0.0f, a * flipped(INFINITE, as_uint(b)), float(double(a) / double(b)));
}
#define root sqrt
#else
// A GPU's own estimates, corrected until they round as a CPU does. Where a zero or an infinity
// spoils the correction, the estimate is right.
FUNCTION Float quotient(Float a, Float b) {
  const Float rough = own_reciprocal(b);
  const Float inverse = fma(fma(-b, rough, 1.0f), rough, rough);
  const Float near = a * inverse;
  const Float exact = fma(fma(-b, near, a), inverse, near);
  return select(exact == exact, exact, a * rough);
}

FUNCTION Float root(Float x) {
  const Float rough = own_inverse_root(x);
  const Float near = x * rough;
  const Float exact = fma(fma(-near, near, x), rough * 0.5f, near);
  return select(x == 0.0f || x == INFINITE, x, exact);
}
#endif

FUNCTION Float inverse_root(Float x) { return quotient(1.0f, root(x)); }

// The sine of x plus `ahead` half turns. Whole turns come off first, so that a hash's large
// argument keeps its low bits.
FUNCTION Float sine_ahead(Float x, float ahead) {
  const Float turns = round_even(x * 0.159154937f);
  const Float within = fma(turns, 1.74845553e-7f, fma(turns, -6.28318548f, x));
  const Float rounded = ahead == 0.0f ? fma(within, 0.318309873f, ROUNDER)
                                      : fma(fma(within, 0.318309873f, ahead), 0.99999994f, ROUNDER);
  const Float halves = (rounded - ROUNDER) - ahead;
  const Float r = fma(halves, 8.74227766e-8f, fma(halves, -3.14159274f, within));
  const Float rr = r * r;
  const Float tail =
      fma(fma(fma(rr, 2.6087896e-6f, -1.98110531e-4f), rr, 8.3330879e-3f), rr, -0.166666597f);
  return clamped(flipped(fma(tail, rr * r, r), as_uint(rounded) << 31), -1.0f, 1.0f);
}

FUNCTION Float sin_of(Float x) { return sine_ahead(x, 0.0f); }
FUNCTION Float cos_of(Float x) { return sine_ahead(x, 0.5f); }

FUNCTION Float exp2_of(Float x) {
  const Float held = clamped(x, -127.0f, 128.0f);
  const Float whole = round_even(held);
  const Float r = held - whole;
  const Float tail = fma(fma(r, 1.5353362e-4f, 1.33988739e-3f), r, 9.61843692e-3f);
  const Float near = fma(fma(fma(tail, r, 0.0555033237f), r, 0.240226477f), r, 0.693147182f);
  return fma(near, r, 1.0f) * as_float((as_uint(to_int(whole)) + 127u) << 23);
}

// For an x above zero and finite.
FUNCTION Float plain_log2(Float x) {
  const Uint exponent = as_uint(as_int(as_uint(x) - 0x3F3504F3u) >> 23);
  const Float r = as_float(as_uint(x) - (exponent << 23)) - 1.0f;
  Float sum = fma(fma(fma(r, 0.129264295f, -0.208933815f), r, 0.215212256f), r, -0.238675684f);
  sum = fma(fma(fma(sum, r, 0.287939101f), r, -0.360716254f), r, 0.480910271f);
  return fma(fma(fma(sum, r, -0.721347213f), r, 1.44269502f), r, to_float(as_int(exponent)));
}

FUNCTION Float log2_of(Float x) {
  const Float beyond = select(x == 0.0f, -INFINITE, select(x > 0.0f, x, NOT_A_NUMBER));
  return select(x > 0.0f && x < INFINITE, plain_log2(x), beyond);
}

// A finite answer for zero, so that it may be raised to the power of zero. A NaN counts as zero.
FUNCTION Float log2_of_base(Float x) { return select(x > 0.0f, plain_log2(x), -1e30f); }
#endif

// GLSL leaves a negative base open. An odd whole power keeps its sign, and any other drops it.
FUNCTION Float power(Float x, Float y) {
  const Float size = exp2_of(y * log2_of_base(abs(x)));
  return select(fma(floor(y * 0.5f), -2.0f, y) == 1.0f, flipped(size, as_uint(x)), size);
}

FUNCTION Float exp_of(Float x) { return exp2_of(x * 1.44269502f); }
FUNCTION Float log_of(Float x) { return log2_of(x) * 0.693147182f; }
FUNCTION Float tan_of(Float x) { return quotient(sin_of(x), cos_of(x)); }

FUNCTION Float atan2_of(Float y, Float x) {
  const Float longer = greatest(abs(x), abs(y));
  const Float r = select(longer > 0.0f, quotient(least(abs(x), abs(y)), longer), 0.0f);
  const Float rr = r * r;
  Float sum =
      fma(fma(fma(rr, 2.97458889e-3f, -0.0165811777f), rr, 0.0435535312f), rr, -0.0758057758f);
  sum = fma(fma(fma(fma(sum, rr, 0.106789403f), rr, -0.142142087f), rr, 0.199941367f), rr,
            -0.333331674f);
  Float angle = fma(sum, rr * r, r);
  angle = select(abs(y) > abs(x), HALF_PI - angle, angle);
  angle = select(x < 0.0f, 2.0f * HALF_PI - angle, angle);
  return select(y < 0.0f, -angle, angle);
}

FUNCTION Float atan_of(Float slope) { return atan2_of(slope, 1.0f); }

// The arcsine of |x| up to a half. From there, half the arccosine. Beyond 1 it is as at 1.
FUNCTION Float small_angle(Float x) {
  const Bool is_small = abs(x) <= 0.5f;
  const Float rr = select(is_small, x * x, greatest(fma(abs(x), -0.5f, 0.5f), 0.0f));
  const Float r = select(is_small, abs(x), root(rr));
  const Float tail = fma(fma(rr, 0.0422185659f, 0.0241475999f), rr, 0.0454770997f);
  return fma(fma(fma(tail, rr, 0.0749524161f), rr, 0.166667536f), rr * r, r);
}

FUNCTION Float asin_of(Float x) {
  const Float angle = small_angle(x);
  const Float size = select(abs(x) <= 0.5f, angle, fma(angle, -2.0f, HALF_PI));
  return select(x < 0.0f, -size, size);
}

FUNCTION Float acos_of(Float x) {
  const Float angle = small_angle(x);
  const Float size = select(abs(x) <= 0.5f, HALF_PI - angle, angle + angle);
  return select(x < 0.0f, 2.0f * HALF_PI - size, size);
}

// Near zero the exponentials would cancel, so it takes the series there.
FUNCTION Float sinh_of(Float x) {
  const Float xx = x * x;
  const Float series =
      fma(fma(fma(xx, 1.98412701e-4f, 8.33333377e-3f), xx, 0.166666672f), xx * x, x);
  return select(abs(x) < 0.5f, series, (exp_of(x) - exp_of(-x)) * 0.5f);
}

FUNCTION Float cosh_of(Float x) { return (exp_of(x) + exp_of(-x)) * 0.5f; }

FUNCTION Float tanh_of(Float x) {
  const Float held = clamped(x, -10.0f, 10.0f);
  const Float growth = exp_of(held + held);
  const Float xx = held * held;
  const Float series =
      fma(fma(fma(xx, -0.0539682545f, 0.133333340f), xx, -0.333333343f), xx * held, held);
  return select(xx < 0.04f, series, quotient(growth - 1.0f, growth + 1.0f));
}

FUNCTION Float asinh_of(Float x) {
  const Float size = log_of(abs(x) + root(fma(x, x, 1.0f)));
  return select(x < 0.0f, -size, size);
}

FUNCTION Float acosh_of(Float x) { return log_of(x + root(fma(x, x, -1.0f))); }
FUNCTION Float atanh_of(Float x) { return log_of(quotient(1.0f + x, 1.0f - x)) * 0.5f; }

FUNCTION Float ceil_of(Float x) { return -floor(-x); }
FUNCTION Float trunc_of(Float x) { return flipped(floor(abs(x)), as_uint(x)); }
FUNCTION Float fract_of(Float x) { return x - floor(x); }
FUNCTION Float mod_of(Float x, Float y) { return fma(-y, floor(quotient(x, y)), x); }
FUNCTION Float sign_of(Float x) { return select(x > 0.0f, 1.0f, select(x < 0.0f, -1.0f, 0.0f)); }
FUNCTION Float step_of(Float edge, Float x) { return select(x < edge, 0.0f, 1.0f); }
FUNCTION Float radians_of(Float x) { return x * 0.0174532924f; }
FUNCTION Float degrees_of(Float x) { return x * 57.2957802f; }

// Exact at both ends, however large the other value is.
FUNCTION Float mix_of(Float a, Float b, Float share) { return fma(b, share, fma(-a, share, a)); }

FUNCTION Float smoothstep_of(Float from, Float to, Float x) {
  const Float t = clamped(quotient(x - from, to - from), 0.0f, 1.0f);
  return t * t * fma(t, -2.0f, 3.0f);
}
