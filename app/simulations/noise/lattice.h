// Lays each octave's lattice over the samples: the host's half of kernels/noise/locate.h.
#pragma once

#include <cmath>

#include "simulations/grid.h"
#include "simulations/noise/noise_params.h"

struct LocateArgs;
struct NoiseArgs;

namespace spindrift {

// Which of the kernels' KIND constants computes this noise.
int kernel_kind(const NoiseParams& noise, const NoiseSpace& space);

// The first octave's frequency along an axis, once a period has snapped it to whole cells.
double effective_frequency(const NoiseParams& noise, const NoiseSpace& space, int axis);

inline bool is_rotated(const NoiseParams& noise, const NoiseSpace& space) {
  return noise.rotation != 0 && space.dimensions > 1 && noise.kind != NoiseKind::white;
}

// Rounding away the clock's last bits lets a loop come back to exactly where it began.
inline double rounded_drift(double samples) { return std::round(samples * 0x1p16) * 0x1p-16; }

// Fills in the coordinate table, the placements and the octaves. `drift` is how many samples the
// region has moved from its origin, in whole 65536ths.
void lay_out(const NoiseParams& noise, const NoiseSpace& space, const Region& region,
             glm::dvec4 drift, LocateArgs& locate, NoiseArgs& args);
// After that, for a rotated noise: changes `locate` to fill in the table's cross terms.
void lay_out_cross_terms(const NoiseParams& noise, const NoiseSpace& space, const Region& region,
                         LocateArgs& locate);

}  // namespace spindrift
