// Lays shapes and pictures over the samples: the host's half of kernels/layers/placing.h.
#pragma once

#include "simulations/noise/domain.h"
#include "simulations/noise/layer.h"

namespace spindrift {

// Where something lies among the samples.
struct Pose {
  glm::dvec3 centre{0};
  glm::dmat3 to_own{1};  // From samples to its own units.
  glm::dvec3 own_centre{0};
  NoiseSpace space{};  // It repeats with these periods.
};

// A radial falloff that ends 1 from its centre, or a gradient that does along x.
void fill_shape(Backend& backend, const Layer& layer, const Pose& pose, const Domain& domain,
                Sampling results);

// Floats, x fastest.
struct Raster {
  const Buffer& texels;
  glm::uvec2 size;
  bool wraps = false;  // Only if both sides are a power of two.
};

// The pose's own units are the raster's columns and rows.
void resample(Backend& backend, const Raster& raster, const Pose& pose, const Domain& domain,
              Sampling results);

}  // namespace spindrift
