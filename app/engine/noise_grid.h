// Computes one fractal noise on a backend: on a grid, or at scattered points.
#pragma once

#include <vector>

#include "engine/lattice.h"

namespace spindrift {

// Scattered places, which must not be more than `NoiseGrid::most_points`.
struct Points {
  std::uint32_t count = 0;
  std::array<Buffer*, 4>
      axes{};  // Floats, in samples from `origin`. The last may be null for zero.
  glm::i64vec4 origin{0};
};

// Where results go: a float a sample, and if wanted four more, its change for each sample along
// x, y, z and w.
struct Sampling {
  Buffer* values = nullptr;
  Buffer* gradients = nullptr;
};

// Working memory for a Sampling.
class SamplingScratch {
 public:
  Sampling at_least(Backend& backend, std::size_t count, bool with_gradients) {
    return {&values_.at_least(backend, count * sizeof(float)),
            with_gradients ? &gradients_.at_least(backend, count * sizeof(glm::vec4)) : nullptr};
  }

 private:
  Scratch values_, gradients_;
};

class NoiseGrid {
 public:
  // One row of groups of 64. The rows of a grid are often short, so the noise has small groups.
  static constexpr std::uint32_t most_points = max_groups * 64;

  explicit NoiseGrid(Backend& backend) : backend_(backend) {}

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

  Backend& backend_;
  Scratch coordinates_, ahead_, behind_;
  std::array<SamplingScratch, 3> warps_;
};

}  // namespace spindrift
