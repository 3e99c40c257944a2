// How the samples lie on a shape or a picture.
#pragma once

#include "common/triple.h"

// One axis of the samples, measured from the shape's centre.
STRUCT(PlacedAxis) {
  uint start;   // The first sample's whole part.
  uint period;  // After which its index wraps, or zero.
  float inverse_period;
  float shift;               // The first sample's fraction.
  float tile, inverse_tile;  // After which the shape repeats, or zero.
  uint stride, unused;       // The stride is 1, or 0 for scattered points.
};

STRUCT(Placing) {
  PlacedAxis axes[3];
  Triple to_x, to_y, to_z;  // The rows of a matrix that leads into the shape's units; w is added.
  uint width, height, moved_axes, unused;
};
