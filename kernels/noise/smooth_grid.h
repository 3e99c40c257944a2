// Smooth noise on a grid, in two or three dimensions.
#pragma once

GROUP_OF(64)
SPECIALISE(DIMENSIONS, 2, 3)
SWITCH(FOLDED)

#define KIND SMOOTH

#include "noise/simplex_levels.h"
#include "noise/walk.h"
