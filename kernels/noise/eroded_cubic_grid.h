// Eroded value and Perlin noise on a grid.
#pragma once

GROUP_OF(64)
SPECIALISE(DIMENSIONS, 2, 4)
SPECIALISE(KIND, VALUE, PERLIN)

#define ORDERS DIMENSIONS

#include "noise/cubic_levels.h"
#include "noise/eroded_walk.h"
