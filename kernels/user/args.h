// What the host passes to the kernels that call a user's functions.
#pragma once

#include "common/triple.h"

// Each PARAM has a Triple, after those that shaders/user/library.glsl reads.
#define GIVEN_BY_SCENES 10
#define MAX_KNOBS 32

// The work that one item may do, in about as many additions. Each turn of a loop uses some.
#define FUEL (1u << 26)

// What is reported of an item that ran out: the loop's line, and above it how many turns it took.
#define LINE_BITS 20
#define CUT_OFF 0xFFFFFFFFu  // The driver ended its loops early.

STRUCT(Given) {
  Triple fours[GIVEN_BY_SCENES + MAX_KNOBS];
  uint turn_cost;  // What a turn uses, besides the work in it.
  uint two;        // Which no compiler can know.
  uint first;      // The item that this launch starts at, where the items are one row.
  uint unused;
};

STRUCT(FieldArgs) {
  Given given;
  Triple origin;  // In samples; w is the frequency along z.
  Triple turn;    // How far a column and a row each move x, and then y.
  Triple offset;  // w is the time.
  uint width, height;
  uint first_row, first_slice;  // Of this launch's part of the grid.
  uint moved_axes, stride;      // The stride is 1, or 0 for scattered points.
};

STRUCT(ForceArgs) {
  Given given;
  float seconds, ageing;
  uint inertial;
};

STRUCT(ApplyArgs) { Given given; };

// A group fills a square of pixels.
#define TILE_SIDE 8u

STRUCT(PixelArgs) {
  Given given;
  uint width, height;
  uint first_tile_row;
  uint packs;  // Whether it writes bytes to be shown, and not floats.
};

// The most that a particle has, besides its position, its velocity and its shade.
#define MOST_OWN_WORDS 16
