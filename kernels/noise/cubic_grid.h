// Value and Perlin noise on a grid.
#pragma once

GROUP_OF(64)
SPECIALISE(DIMENSIONS, 2, 4)
SPECIALISE(KIND, VALUE, PERLIN)
SWITCH(FOLDED)

#define ORDERS 1

// A row costs so little that the loop would show. GLSL cannot mark a branch as seldom taken, so
// there longer code overflows the instruction cache.
#if defined(TARGET_CPU)
#define UNROLL 1
#elif defined(TARGET_GLSL)
#define UNROLL 2
#else
#define UNROLL 8
#endif

#include "noise/cubic_levels.h"
#include "noise/walk.h"
