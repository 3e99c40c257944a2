// The order in which a walk meets the tree's nodes. It takes four siblings at a time.
#pragma once

#include "gravity/args.h"

// Four siblings: their first body times 16, then four bits of their level, then a bit for each that
// is to be looked at. Those of level 0 are never written down, so the three do not overlap.
#define ROOT(first_body, level, which) ((first_body) << 4 | (level) << 4 | (which))

STRUCT(Walk) {
  Uint first_body, level, which;  // The present siblings. None is to be looked at after the last.
  // Four bits for each level from 1 up, which say whose children are still to come.
  Uint low_levels, high_levels;
  Uint roots_taken;
};

FUNCTION Walk unstarted() {
  Walk walk;
  walk.first_body = 0u;
  walk.level = 1u;
  walk.which = 0u;
  walk.low_levels = 0u;
  walk.high_levels = 0u;
  walk.roots_taken = 0u;
  return walk;
}

// Among the nodes above the bodies.
FUNCTION Uint first_node(Walk walk, Tree tree) {
  const Uint twelfth = tree.twelfth;
  return LEVEL_START(twelfth, walk.level) + (walk.first_body >> (walk.level + walk.level));
}

FUNCTION Bool has_bit(Uint bits, int bit) { return (bits & (1u << bit)) != 0u; }
FUNCTION Uint bit_if(Bool condition, int bit) { return select(condition, 1u << bit, 0u); }

// Goes on to the children of the deepest node that has been opened. `opened` has a bit for each of
// the present siblings.
FUNCTION Walk descended(Walk walk, Uint opened) {
  const Uint shifted = opened << (((walk.level - 1u) << 2) & 31u);
  walk.low_levels = walk.low_levels | select(walk.level > 8u, 0u, shifted);
  walk.high_levels = walk.high_levels | select(walk.level > 8u, shifted, 0u);

  const Bool is_low = walk.low_levels != 0u;
  const Uint word = select(is_low, walk.low_levels, walk.high_levels);
  const Uint lowest = word & (0u - word);
  walk.low_levels = walk.low_levels ^ select(is_low, lowest, 0u);
  walk.high_levels = walk.high_levels ^ select(is_low, 0u, lowest);
  // A power of two's exponent is the place of its bit.
  const Uint place =
      (((as_uint(to_float(as_int(lowest))) >> 23) + 1u) & 31u) + select(is_low, 0u, 32u);

  const Bool goes_on = word != 0u;
  walk.level = select(goes_on, place >> 2, 1u);
  const Uint bits = walk.level + walk.level + 2u;
  const Uint parent = ((walk.first_body >> bits) & 0xFFFFFFFCu) | (place & 3u);
  walk.first_body = select(goes_on, parent << bits, 0u);
  walk.which = select(goes_on, 15u, 0u);
  return walk;
}

FUNCTION Bool has_more(Walk walk, Uint roots) {
  return walk.which != 0u || walk.roots_taken < roots;
}

// Whether it has come to the end of one root, and there are more.
FUNCTION Bool wants_root(Walk walk, Uint roots) {
  return walk.which == 0u && walk.roots_taken < roots;
}

FUNCTION Walk at_root(Walk walk, Bool takes, Uint root) {
  walk.first_body = select(takes, (root >> 8) << 4, walk.first_body);
  walk.level = select(takes, (root >> 4) & 15u, walk.level);
  walk.which = select(takes, root & 15u, walk.which);
  walk.roots_taken = walk.roots_taken + select(takes, 1u, 0u);
  return walk;
}

FUNCTION Walk restarted_if(Bool restarts, Walk walk) {
  walk.which = select(restarts, 0u, walk.which);
  walk.low_levels = select(restarts, 0u, walk.low_levels);
  walk.high_levels = select(restarts, 0u, walk.high_levels);
  walk.roots_taken = select(restarts, 0u, walk.roots_taken);
  return walk;
}

// A bit for each of the siblings that has any of these bodies. Their count is twice a power of
// four.
FUNCTION Uint own_siblings(Walk walk, Uint first, uint count) {
  const Uint bits = walk.level + walk.level;
  const Uint ahead = (first >> bits) - (walk.first_body >> bits);
  const Uint one = 1u;
  const Bool halves = (one << (bits + 1u)) == count;
  const Uint around = select(ahead < 4u, select(halves, 3u, 1u) << (ahead & 3u), 0u);
  return select((one << (bits + 1u)) < count, select(walk.first_body - first < count, 15u, 0u),
                around);
}

FUNCTION Uint4 packed_walk(Walk walk) {
  return uvec4(walk.first_body, walk.low_levels, walk.high_levels,
               walk.roots_taken << 8 | walk.level << 4 | walk.which);
}

FUNCTION Walk unpacked(Uint4 words) {
  Walk walk;
  walk.first_body = words.x;
  walk.level = (words.w >> 4) & 15u;
  walk.which = words.w & 15u;
  walk.low_levels = words.y;
  walk.high_levels = words.z;
  walk.roots_taken = words.w >> 8;
  return walk;
}
