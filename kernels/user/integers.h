// GLSL's whole numbers, for the code that app/language writes. Signed or not, each is a Uint.
//
// Where GLSL leaves a result open, these settle it, so that it is the same on every target.
#pragma once

#include "user/maths.h"

FUNCTION Bool is_negative(Uint a) { return as_int(a) < 0; }
FUNCTION Uint negated_if(Bool condition, Uint a) { return select(condition, 0u - a, a); }
FUNCTION Uint signed_abs(Uint a) { return negated_if(is_negative(a), a); }
FUNCTION Uint signed_sign(Uint a) { return negated_if(is_negative(a), select(a == 0u, 0u, 1u)); }
FUNCTION Uint signed_min(Uint a, Uint b) { return select(as_int(b) < as_int(a), b, a); }
FUNCTION Uint signed_max(Uint a, Uint b) { return select(as_int(a) < as_int(b), b, a); }
FUNCTION Uint unsigned_min(Uint a, Uint b) { return select(b < a, b, a); }
FUNCTION Uint unsigned_max(Uint a, Uint b) { return select(a < b, b, a); }

FUNCTION Uint signed_clamp(Uint a, Uint low, Uint high) {
  return signed_min(signed_max(a, low), high);
}

FUNCTION Uint unsigned_clamp(Uint a, Uint low, Uint high) {
  return unsigned_min(unsigned_max(a, low), high);
}

// A divisor of zero counts as one. Signed ones round towards zero, as in C.
FUNCTION Uint unsigned_quotient(Uint a, Uint b) { return a / select(b == 0u, 1u, b); }
FUNCTION Uint unsigned_remainder(Uint a, Uint b) {
  return a - unsigned_quotient(a, b) * select(b == 0u, 1u, b);
}

FUNCTION Uint signed_quotient(Uint a, Uint b) {
  return negated_if(is_negative(a ^ b), unsigned_quotient(signed_abs(a), signed_abs(b)));
}

FUNCTION Uint signed_remainder(Uint a, Uint b) {
  return negated_if(is_negative(a), unsigned_remainder(signed_abs(a), signed_abs(b)));
}

FUNCTION Uint signed_mul_hi(Uint a, Uint b) {
  return mul_hi(a, b) - select(is_negative(a), b, 0u) - select(is_negative(b), a, 0u);
}

// What is out of range is held within it, and a NaN becomes zero.
FUNCTION Uint signed_from(Float x) {
  return as_uint(to_int(select(x == x, clamped(x, -2147483648.0f, 2147483520.0f), 0.0f)));
}

// A negative number wraps, as it would by way of an int.
FUNCTION Uint unsigned_from(Float x) {
  return signed_from(select(x >= 2147483648.0f, least(x, 4294967040.0f) - 4294967296.0f, x));
}

FUNCTION Float from_unsigned(Uint a) {
  return fma(to_float(as_int(a >> 16)), 65536.0f, to_float(as_int(a & 0xFFFFu)));
}

FUNCTION Uint bits_set(Uint a) {
  a = a - ((a >> 1) & 0x55555555u);
  a = (a & 0x33333333u) + ((a >> 2) & 0x33333333u);
  return (((a + (a >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24;
}

// These three give -1 if there is no such bit.
FUNCTION Uint lowest_bit(Uint a) {
  return select(a == 0u, 0xFFFFFFFFu, bits_set(a ^ (a - 1u)) - 1u);
}

FUNCTION Uint highest_bit(Uint a) {
  REPEAT(i, 0, 5) a = a | a >> (1 << i);
  return bits_set(a) - 1u;
}

FUNCTION Uint signed_highest_bit(Uint a) { return highest_bit(a ^ as_uint(as_int(a) >> 31)); }

FUNCTION Uint bits_reversed(Uint a) {
  REPEAT(i, 0, 5) {
    const uint kept = 0xFFFFFFFFu / ((1u << (1 << i)) + 1u);
    a = (a & kept) << (1 << i) | (a >> (1 << i) & kept);
  }
  return a;
}

FUNCTION Uint low_bits(Uint count) {
  const Uint one = 1u;
  return select(count > 31u, 0xFFFFFFFFu, (one << (count & 31u)) - 1u);
}

FUNCTION Uint unsigned_field(Uint a, Uint first, Uint count) {
  return a >> (first & 31u) & low_bits(count);
}

FUNCTION Uint signed_field(Uint a, Uint first, Uint count) {
  const Uint sign = low_bits(count) ^ low_bits(count) >> 1;
  return (unsigned_field(a, first, count) ^ sign) - sign;
}

FUNCTION Uint with_field(Uint a, Uint field, Uint first, Uint count) {
  return a ^ ((a ^ field << (first & 31u)) & low_bits(count) << (first & 31u));
}

FUNCTION Float mantissa_of(Float x) {
  return select(x == 0.0f, 0.0f, as_float((as_uint(x) & 0x807FFFFFu) | 0x3F000000u));
}

FUNCTION Uint exponent_of(Float x) {
  return select(x == 0.0f, 0u, (as_uint(x) >> 23 & 255u) - 126u);
}

// For a power within a float's range of exponents.
FUNCTION Float ldexp_of(Float x, Uint exponent) { return x * exp2_of(to_float(as_int(exponent))); }
