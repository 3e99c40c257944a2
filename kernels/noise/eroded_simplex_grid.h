// Eroded simplex and smooth noise on a grid, in two or three dimensions.
#pragma once

GROUP_OF(64)
SPECIALISE(DIMENSIONS, 2, 3)
SPECIALISE(KIND, SIMPLEX, SMOOTH)

#define ORDERS DIMENSIONS

#include "noise/simplex_levels.h"

#include "noise/eroded_walk.h"
