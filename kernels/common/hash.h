// Integer hashes: the only source of randomness in a kernel.
#pragma once

// Every bit of the input affects every bit of the result. The constants are Chris Wellons's.
FUNCTION Uint scramble(Uint x) {
  x = (x ^ (x >> 16)) * 0x21F0AAADu;
  x = (x ^ (x >> 15)) * 0x735A2D97u;
  return x ^ (x >> 15);
}

// A lattice point's key: multiply each coordinate by its axis's prime and add its axis's seed, and
// combine them by exclusive or. One seed for all axes would cancel itself near the origin.
FUNCTION uint axis_prime(int axis) {
  return axis == 0 ? 0x9E3779B1u : axis == 1 ? 0x85EBCA77u : axis == 2 ? 0xC2B2AE3Du : 0x27D4EB2Fu;
}

FUNCTION Uint axis_key(Uint cell, int axis, uint seed) { return cell * axis_prime(axis) + seed; }

// This may come before the combining, where neighbours can share it.
FUNCTION Uint spread(Uint key) { return key ^ (key >> 15); }

// One of five independent random numbers for a key that has been spread. Only the high bits are
// well mixed.
FUNCTION Uint draw(Uint key, int which) {
  if (which == 0) return key * 0x2C1B3C6Du;
  return key * (which == 1   ? 0xD35A2D97u
                : which == 2 ? 0x7FEB352Du
                : which == 3 ? 0x846CA68Bu
                             : 0xA812D533u);
}

// From -2^31 to 2^31, which UNIT_DRAW scales to -1 to 1.
#define UNIT_DRAW 4.6566129e-10f
FUNCTION Float signed_draw(Uint key, int which) { return to_float(as_int(draw(key, which))); }
