// Finds out whether a device fuses `fma`, which decides whether it can promise exact results.
#pragma once

GROUP_OF(256)

STRUCT(FmaProbeArgs) { float a, b, c; };

KERNEL(FmaProbeArgs, WRITES(float, result)) {
  CLAIM(item);
  store(result, item.x, fma(args.a, args.b, args.c));
}
