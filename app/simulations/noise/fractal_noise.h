// Computes one fractal noise on a backend: on a grid, or at scattered points.
#pragma once

#include <vector>

#include "simulations/noise/lattice.h"

namespace spindrift {

// Working memory for `count` results.
Sampling scratch_for(ScratchPool& memory, std::string_view name, int index, std::size_t count,
                     bool with_gradients);

class FractalNoise {
 public:
  explicit FractalNoise(ScratchPool& memory) : memory_(memory), backend_(memory.backend()) {}

  // Adds the kernels that `fill` launches.
  static void add_kernels(const NoiseParams& noise, const NoiseSpace& space,
                          std::vector<KernelId>& ids);

  // Queues the work of writing floats in [-1, 1], x fastest. `drift` is how many samples the
  // animation has moved. The region holds under 2^32 samples, and is at most 65535 high and deep.
  void fill(const NoiseParams& noise, const NoiseSpace& space, const Region& region, double drift,
            Buffer& samples);

  // The same noise at any points. Gradients are analytic, but for eroded noise, whose are central
  // differences. Noise that is all steps has a gradient of zero.
  void sample(const NoiseParams& noise, const NoiseSpace& space, const Points& points, double drift,
              Sampling results);

 private:
  struct Job;
  void run(const Job& job);
  void run_with_differences(Job job);

  ScratchPool& memory_;
  Backend& backend_;
};

}  // namespace spindrift
