// Computes one fractal noise on a backend: on a grid, or at scattered points.
#pragma once

#include <vector>

#include "engine/lattice.h"

namespace spindrift {

// Rows of a noise grid are often short, and a small group wastes less of its last one.
inline constexpr std::uint32_t row_group_size = 64;

class NoiseGrid {
 public:
  static constexpr std::uint32_t most_points = max_groups * row_group_size;

  explicit NoiseGrid(Backend& backend) : backend_(backend) {}

  // Adds the kernels that `fill` launches.
  static void add_kernels(const NoiseParams& noise, const NoiseSpace& space,
                          std::vector<KernelId>& kernels);

  // Queues the work of writing floats in [-1, 1], x fastest. `drift` is how many samples the
  // animation has moved. The region holds under 2^32 samples, and is at most 65535 high and deep.
  void fill(const NoiseParams& noise, const NoiseSpace& space, const Region& region, double drift,
            Buffer& samples);

  struct Points {
    std::uint32_t count = 0;
    std::array<Buffer*, 4> axes{};  // Floats, in samples from `origin`; one for each dimension.
    glm::i64vec4 origin{0};
  };

  // The same noise without its warp, at any points. If `gradients` is given, it gets four floats a
  // point: the change for each sample along each axis. That needs a smooth kind, and not `eroded`.
  void sample(const NoiseParams& noise, const NoiseSpace& space, const Points& points,
              Buffer& values, Buffer* gradients = nullptr);

 private:
  struct Job;
  void run(const Job& job);

  Backend& backend_;
  Scratch ticks_;
  std::array<Scratch, 3> warps_;
};

}  // namespace spindrift
