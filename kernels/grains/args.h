// What the host passes to the grains' kernels. Time is in steps, and the box runs from -1 to 1.
#pragma once

#include "particles/curl_args.h"

// A run of three cells with more grains than this is passed over, which bounds the time of a step.
// At their own size about six fit.
#define LONGEST_RUN 1024u

// Cubic cells, each a grain's diameter wide, with a border of empty ones. A row's entries are
// first its cells' counts, and then where each cell's grains start in the sorted order.
STRUCT(Grid) {
  uint side;     // Cells along each axis, without the border.
  uint stride;   // Entries in a row: a multiple of four, and at least three more than `side`.
  uint counter;  // The entry after the last row, which counts the places handed out.
  float cells_a_unit;
};

STRUCT(Contact) { float spring, damping, shear, attraction; };

STRUCT(GrainArgs) {
  Grid grid;
  Contact contact;
  CurlOctave stir;
  Triple ball;  // w is how near its centre a grain's touches it; zero for no ball.
  Triple ball_velocity;
  float diameter, wall, gravity, kept;
  float bounce, top_speed, to_fixed, from_fixed;
  uint phase;
};

STRUCT(DropArgs) {
  Triple centre;  // w is the spacing.
  uint first_grain, side_bits;
  float radius;  // In spacings.
};

STRUCT(ShowArgs) {
  float lead, inverse_top_speed, wall;
  uint by_speed;
};
