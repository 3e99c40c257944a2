// Simplex noise on a grid.
#pragma once

GROUP_OF(64)
SPECIALISE(DIMENSIONS, 2, 4)
SWITCH(FOLDED)

#define KIND SIMPLEX
#define ORDERS 1
#define UNROLL 1

#include "noise/simplex_levels.h"
#include "noise/walk.h"
