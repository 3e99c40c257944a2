// What the kernels that mesh a volume share with the host.
//
// A cube lies between eight samples. Its corners are numbered x + 2 y + 4 z, and its case has a bit
// for each that is solid.
#pragma once

#include "common/triple.h"

// A case's row of the table has its number of vertices, and then each vertex's edge: the lower
// corner, plus 8 times the axis.
#define WORDS_A_CASE 16u

STRUCT(CubeArgs) {
  Triple shading;             // How the shade changes along each axis, and its value at the centre.
  uint width, height, depth;  // In samples.
  float level;
  float spacing;
  float shade_by_radius;
  uint nowhere;  // The vertex that idle lanes write.
};
