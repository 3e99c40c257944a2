// What the host passes to the kernels that call a user's functions.
#pragma once

#include "common/triple.h"

#define MAX_KNOBS 32

// The values of a file's PARAMs, in order, four to a Triple. Each of its functions is given them.
STRUCT(Knobs) { Triple fours[MAX_KNOBS / 4]; };

STRUCT(FieldArgs) {
  Knobs knobs;
  Triple origin;  // In samples; w is the frequency.
  Triple offset;  // w is the time.
  uint width, height;
  uint first_row, first_slice;  // Of this launch's part of the grid.
  uint scattered_axes;
};

STRUCT(ForceArgs) {
  Knobs knobs;
  float seconds, ageing;
  uint inertial;
};

STRUCT(ApplyArgs) { Knobs knobs; };
