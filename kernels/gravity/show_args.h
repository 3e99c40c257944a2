// What the host passes to the kernels that draw bodies.
#pragma once

#include "particles/screen_args.h"

#define MOST_COMPONENTS 6

// In the order of BodyColour.
#define BY_COMPONENT 0u
#define BY_SPEED 1u
#define BY_DENSITY 2u

// The bodies with numbers from `first` on, until a later component begins.
STRUCT(ComponentLook) {
  uint first;
  float inverse_count;
  float first_shade, last_shade, first_opacity, last_opacity;
  uint unused0, unused1;
};

STRUCT(BodyShowArgs) {
  Screen screen;
  ComponentLook components[MOST_COMPONENTS];
  Triple offset;  // w is the scale, which comes first.
  uint first, first_out, bodies;
  float lead;  // How far the state runs ahead of the picture, in the time of a drift.
  float drift_a_second;
  float inverse_top_speed;
  float inverse_spacing;  // Of a group's bodies, squared, where the density has the middle shade.
};

STRUCT(OutlineArgs) {
  Screen screen;
  Triple offset;     // As above.
  Triple right, up;  // The picture's. The w of `right` is the turns from one point to the next.
  uint first_node, bodies;
};
