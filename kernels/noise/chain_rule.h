// What the chain rule is made of: a sum of gradients, each times a slope.
#pragma once

#include "common/math.h"

FUNCTION Float4 add_slope(Float4 sum, Float4 gradient, Float slope) {
  return joined(add_scaled(xyz(sum), xyz(gradient), slope), fma(gradient.w, slope, sum.w));
}
