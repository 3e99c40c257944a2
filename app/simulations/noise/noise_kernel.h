// Chooses the kernel for a run of one fractal noise's octaves, and launches it.
#pragma once

#include "compute/backend.h"
#include "simulations/noise/lattice.h"

namespace spindrift {

// How often a folded fractal turns back, for each unit of noise; zero for none.
[[nodiscard]] float fold_of(const NoiseParams& noise);

class NoiseKernel {
 public:
  enum class Use { grid, points, gradients };

  struct Buffers {
    const Buffer& coordinates;
    Buffer& samples;
    Buffer* gradients;
    std::array<Buffer*, 4> displacements;
  };

  // For the octaves of `args` from its `first_octave` on.
  NoiseKernel(const NoiseParams& noise, const NoiseSpace& space, const NoiseArgs& args, Use use);

  [[nodiscard]] KernelId id() const;
  // Where its run of octaves ends.
  [[nodiscard]] std::uint32_t end_octave() const { return end_octave_; }
  [[nodiscard]] std::uint32_t rows_an_item(const BackendInfo& device, Extent size) const;
  void launch(Backend& backend, Extent items, const NoiseArgs& args, const Buffers& buffers) const;

 private:
  enum class Way { walk, eroded_walk, cellular_walk, warped_rows, points };

  // Calls it with the typed kernel.
  template <class Function>
  auto with_kernel(const Function& function) const;

  const NoiseParams& noise_;
  int dimensions_, kind_;
  bool is_periodic_, gradients_;
  Way way_ = Way::points;
  std::uint32_t end_octave_;
};

}  // namespace spindrift
