// What decides a landscape's colours.
#pragma once

#include "common/triple.h"

// The radii over which the lie of the land and its bumps are measured, in heights of a value of 1.
#define LIE_RADIUS 0.025f
#define BUMP_RADIUS 0.012f

// Colours are linear.
STRUCT(Scenery) {
  Triple shore;     // w is the water's level.
  Triple lowland;   // w is the snow's.
  Triple highland;  // w is how upright the ground must be to hold soil.
  Triple rock;      // w is how strongly it shows its strata.
};
