// Adds up each so many consecutive rows of records into one. Each y is a row of the result.
#pragma once

GROUP_OF(32)

#include "common/math.h"

STRUCT(AddRowsArgs) { uint width, rows_each; };

KERNEL(AddRowsArgs, READS(float4, rows) WRITES(float4, sums)) {
  CLAIM(item);
  Float4 sum = vec4(0.0f, 0.0f, 0.0f, 0.0f);
  for (uint row = item.y * args.rows_each; row < (item.y + 1u) * args.rows_each; ++row) {
    const Float4 each = load(rows, row * args.width + item.x);
    sum = joined(xyz(sum) + xyz(each), sum.w + each.w);
  }
  store(sums, item.y * args.width + item.x, sum);
}
