// Computes one fractal noise on a backend: on a grid, or at scattered points.
#pragma once

#include <vector>

#include "simulations/noise/domain.h"
#include "simulations/noise/lattice.h"

namespace spindrift {

class FractalNoise {
 public:
  explicit FractalNoise(ScratchPool& memory) : memory_(memory), backend_(memory.backend()) {}

  // Adds the kernels that `fill` launches for a grid, whose samples may be moved.
  static void add_kernels(const NoiseParams& noise, const NoiseSpace& space, bool is_moved,
                          std::vector<KernelId>& ids);

  // Queues the work of writing floats in [-1, 1], x fastest. `drift` is how many samples the
  // animation has moved. A grid holds under 2^32 samples, and is at most 65535 high and deep.
  //
  // Only scattered points have gradients. They are analytic, but for eroded noise, whose are
  // central differences. Noise that is all steps has a gradient of zero.
  void fill(const NoiseParams& noise, const NoiseSpace& space, Domain domain, double drift,
            Sampling results);

 private:
  struct Job;
  void run(const Job& job);
  void run_with_differences(Job job);

  ScratchPool& memory_;
  Backend& backend_;
};

}  // namespace spindrift
