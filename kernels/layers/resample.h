// Reads a grid of floats between its samples, by Catmull-Rom splines.
#pragma once

GROUP_OF(128)
ALSO_ALONE
SWITCH(GRADIENT)

#include "layers/placing.h"

STRUCT(ResampleArgs) {
  Placing placing;  // It leads to the grid's columns and rows.
  uint columns, rows;
  uint wraps;  // If so, both are a power of two. If not, the edges go on for ever.
};

// Four samples along one axis.
STRUCT(Taps) {
  Uint index[4];
  Float weight[4], slope[4];
  Float share;  // Of the way from the second to the third.
};

FUNCTION Taps taps_at(Float place, uint count, uint wraps) {
  const Float last = to_float(as_int(count - 1u));
  const Float inside = wraps != 0u ? limited(place, 1e9f) : min(max(place, 0.0f), last);
  const Float whole = floor(inside);
  const Float t = inside - whole;
  const Float moves = select(inside == place, 1.0f, 0.0f);
  Taps taps;
  taps.share = t;
  REPEAT(i, 0, 4) {
    const Float own = whole + (i - 1.0f);
    taps.index[i] = wraps != 0u ? as_uint(to_int(own)) & (count - 1u)
                                : as_uint(to_int(min(max(own, 0.0f), last)));
  }
  taps.weight[0] = t * fma(fma(t, -0.5f, 1.0f), t, -0.5f);
  taps.weight[1] = fma(t * t, fma(t, 1.5f, -2.5f), 1.0f);
  taps.weight[2] = t * fma(fma(t, -1.5f, 2.0f), t, 0.5f);
  taps.weight[3] = t * t * fma(t, 0.5f, -0.5f);
  taps.slope[0] = fma(fma(t, -1.5f, 2.0f), t, -0.5f) * moves;
  taps.slope[1] = t * fma(t, 4.5f, -5.0f) * moves;
  taps.slope[2] = fma(fma(t, -4.5f, 4.0f), t, 0.5f) * moves;
  taps.slope[3] = t * fma(t, 1.5f, -1.0f) * moves;
  return taps;
}

KERNEL(ResampleArgs, READS(uint, texels) WRITES(float, samples) MAY_WRITE(float4, gradients)
                         MAY_READ(float, dx) MAY_READ(float, dy) MAY_READ(float, dz)) {
  CLAIM(item);
  const Float3 at = placed(item, PASS(dx), PASS(dy), PASS(dz), args.placing);
  const Taps x = taps_at(at.x, args.columns, args.wraps);
  const Taps y = taps_at(at.y, args.rows, args.wraps);
  // On a column or a row itself, the other three weigh nothing.
  const bool all_columns = GRADIENT || any_lane(x.share != 0.0f);
  const bool all_rows = GRADIENT || any_lane(y.share != 0.0f);
  Float value = 0.0f;
  Float3 slope = vec3(0.0f, 0.0f, 0.0f);
  REPEAT(j, 0, 4) {
    if (j == 1 || all_rows) {
      Float row = 0.0f, row_slope = 0.0f;
      REPEAT(i, 0, 4) {
        if (i == 1 || all_columns) {
          const Float texel = as_float(gather(texels, y.index[j] * args.columns + x.index[i]));
          row = fma(texel, x.weight[i], row);
          row_slope = fma(texel, x.slope[i], row_slope);
        }
      }
      value = fma(row, y.weight[j], value);
      slope.x = fma(row_slope, y.weight[j], slope.x);
      slope.y = fma(row, y.slope[j], slope.y);
    }
  }
  const uint index = index_of(item, args.placing);
  store(samples, index, value);
  if (GRADIENT) store(gradients, index, per_sample(slope, args.placing));
}
