// Integer hashes: the only source of randomness in a kernel.
#pragma once

// Every bit of the input affects every bit of the result. The constants are Chris Wellons's.
FUNCTION Uint scramble(Uint x) {
  x = (x ^ (x >> 16)) * 0x21F0AAADu;
  x = (x ^ (x >> 15)) * 0x735A2D97u;
  return x ^ (x >> 15);
}

// A lattice point's hash is `corner_hash` of the exclusive or of one key for each axis. Neighbours
// share all keys but one, so most of the mixing is done here, where it is paid for least often.
FUNCTION Uint axis_key(Uint cell, int axis, uint seed) {
  const uint multiplier = axis == 0 ? 0x9E3779B1u : axis == 1 ? 0x85EBCA77u : 0xC2B2AE3Du;
  const Uint key = cell * multiplier + seed;
  return key ^ (key >> 15);
}

// Only the high bits are well mixed.
FUNCTION Uint corner_hash(Uint keys) { return keys * 0x2C1B3C6Du; }
