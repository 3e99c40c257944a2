// Packs the maps of flow, sediment and water into bytes, for the view.
#pragma once

GROUP_OF(128)

#include "common/bytes.h"

STRUCT(PackTraceArgs) { uint width; };

KERNEL(PackTraceArgs,
       READS(float, flow) READS(float, sediment) READS(float, water) WRITES(uint, pixels)) {
  CLAIM(item);
  const uint pixel = item.y * args.width + item.x;
  store(pixels, pixel,
        as_bytes(vec4(fma(load(flow, pixel), 0.5f, 0.5f), fma(load(sediment, pixel), 0.5f, 0.5f),
                      fma(load(water, pixel), 0.5f, 0.5f), 1.0f)));
}
