// Finds out whether a device fuses `fma`, which decides whether it can promise exact results.
#pragma once

#include "common/fma_probe_args.h"

KERNEL(FmaProbeArgs, WRITES(0, float, result)) {
  CLAIM(item);
  store(result, item.x, fma(args.a, args.b, args.c));
}
