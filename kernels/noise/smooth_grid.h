// Smooth noise on a grid, in two or three dimensions.
#pragma once

GROUP_OF(64)
SPECIALISE(DIMENSIONS, 2, 3)
SWITCH(FOLDED)

#define KIND SMOOTH
#define ORDERS 1
#define UNROLL 1

#include "noise/simplex_levels.h"
#include "noise/walk.h"
