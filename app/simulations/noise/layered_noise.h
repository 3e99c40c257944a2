// Computes a whole stack of layers on a backend.
#pragma once

#include "simulations/noise/domain.h"
#include "simulations/noise/noise_frame.h"

namespace spindrift {

class LayeredNoise {
 public:
  // Each multiplies the work at scattered points by five.
  static constexpr int most_slope_masks_at_points = 4;

  explicit LayeredNoise(ScratchPool& memory) : memory_(memory) {}

  // Those that `fill` launches.
  static std::vector<KernelId> kernels(const NoiseStack& stack);

  // As `FractalNoise::fill`, except that layers which add up may leave [-1, 1].
  void fill(const NoiseFrame& frame, Buffer& samples) { fill(frame, frame.region, samples); }
  void fill(const NoiseFrame& frame, const Region& region, Buffer& samples);
  // The same at any points. Neither touches the buffers beyond its own results.
  void sample(const NoiseFrame& frame, const Points& points, Sampling results);
  // One of the frame's layers as another would see it: warped and shaped, but not masked.
  void fill_layer(const NoiseFrame& frame, const Layer& layer, const Region& region,
                  Buffer& samples);

 private:
  ScratchPool& memory_;
};

}  // namespace spindrift
