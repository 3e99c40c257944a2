// Computes a whole stack of noise layers on a backend.
#pragma once

#include "simulations/noise/fractal_noise.h"
#include "simulations/noise/noise_stack.h"

namespace spindrift {

// All that decides a grid's values.
struct NoiseFrame {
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
  // Estimated from a coarse grid over its region. It waits for the device, if any layer is shaped.
  static Saturations saturations(Backend& backend, NoiseFrame frame);

  explicit LayeredNoise(ScratchPool& memory) : memory_(memory), backend_(memory.backend()) {}

  // Those that `fill` launches.
  static std::vector<KernelId> kernels(const NoiseStack& stack);

  // As `FractalNoise::fill`, except that layers which add up may leave [-1, 1].
  void fill(const NoiseFrame& frame, Buffer& samples);
  // The same at any points, whatever the frame's region. Neither touches the buffers beyond its own
  // results.
  void sample(const NoiseFrame& frame, const Points& points, Sampling results);

 private:
  // `make(noise, results)` computes one layer's noise.
  template <class Make>
  void compose(const NoiseStack& stack, Extent size, Sampling results, const Make& make);

  ScratchPool& memory_;
  Backend& backend_;
};

}  // namespace spindrift
