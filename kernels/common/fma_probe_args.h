// What the host passes to common/fma_probe.h.
#pragma once

STRUCT(FmaProbeArgs) { float a, b, c; };
