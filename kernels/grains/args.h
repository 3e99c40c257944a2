// What the host passes to the grains' kernels. Time is in steps, and the box runs from -1 to 1.
#pragma once

#include "neighbours/args.h"
#include "particles/curl_args.h"

// A run of three cells with more grains than this is passed over, which bounds the time of a step.
// At their own size about six fit.
#define LONGEST_RUN 1024u

STRUCT(Contact) { float spring, damping, shear, attraction; };

STRUCT(GrainArgs) {
  CellLayout grid;  // Each cell is a diameter wide.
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
