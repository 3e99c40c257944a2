// What the host passes to the kernels that draw particles.
#pragma once

#include "common/triple.h"

#define DRAW_SPLATS 0
#define DRAW_POINTS 1
#define DRAW_NOTHING 2

STRUCT(Screen) {
  // Rows of the matrix from world space to pixels.
  Triple to_column, to_row, to_depth;
  Triple eye;        // w is the depth that is in focus.
  Triple right, up;  // Each as long as the blur is wide, for a unit of depth out of focus.
  float width, height;
  float light;  // Units of light that a particle at depth 1 adds.
  float nearest;
  uint plane;  // As LIGHT_PLANE gives it.
  uint blurs, colour_by;
  uint splats;  // How many splats share a particle's light, along its path.
  float seconds_a_splat;
  uint sample_offset;  // Added to the random numbers, so that sub-frames differ.
  float unused0, unused1;
};
