// What the host passes to layers/shape.h.
#pragma once

#include "layers/placing_args.h"
#include "noise/args.h"

#define PROFILE_RAMP 0u
#define PROFILE_SINE 1u
#define PROFILE_TRIANGLE 2u
#define PROFILE_SAW 3u
#define PROFILE_SQUARE 4u

STRUCT(ShapeArgs) {
  Placing placing;
  uint is_radial, metric, profile;
};
