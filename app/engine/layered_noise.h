// Computes a whole stack of noise layers on a backend, and the normals of the result.
#pragma once

#include "engine/noise_grid.h"
#include "engine/noise_stack.h"

namespace spindrift {

// All that decides a grid's values.
struct NoiseView {
  NoiseStack stack;
  Region region;
  double drift = 0;    // How many samples the animation has moved.
  double seconds = 0;  // For a user's kernel.

  // `time` seconds after the stack's start.
  void set_time(double time);
  // The same ground and moment, with `samples` in place of every `in_place_of`.
  void refine(std::int64_t samples, std::int64_t in_place_of);
};

// The shares of a layer's samples that its shaping cuts off flat.
struct Saturation {
  double bottom = 0, top = 0;
};
using Saturations = std::array<Saturation, NoiseStack::most_layers>;

class LayeredNoise {
 public:
  // Estimated from a coarse grid over the view. It waits for the device, if any layer is shaped.
  static Saturations saturations(Backend& backend, NoiseView view);
  static KernelId normals_kernel();

  explicit LayeredNoise(Backend& backend) : backend_(backend), grid_(backend) {}

  // Those that `fill` launches.
  static std::vector<KernelId> kernels(const NoiseStack& stack);

  // As `NoiseGrid::fill`, except that layers which add up may leave [-1, 1].
  void fill(const NoiseView& view, Buffer& samples);
  // The same at any points, whatever the view's region. Neither touches the buffers beyond its own
  // results.
  void sample(const NoiseView& view, const Points& points, Sampling results);

  // Writes 4 bytes a normal, as kernels/noise/normals.h lays them out. Heights on the grid's edge
  // have no normal: with `trim` the output is two smaller each way, and without it they are zero.
  void find_normals(Buffer& heights, Extent size, double height, bool trim, Buffer& normals);

 private:
  // `make(noise, results)` computes one layer's noise.
  template <class Make>
  void compose(const NoiseStack& stack, Extent size, Sampling results, const Make& make);

  Backend& backend_;
  NoiseGrid grid_;
  SamplingScratch layer_, mask_;
};

}  // namespace spindrift
