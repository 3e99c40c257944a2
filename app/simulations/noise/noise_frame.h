// All that decides the values of a stack of layers.
#pragma once

#include "simulations/grid.h"
#include "simulations/noise/noise_stack.h"

namespace spindrift {

struct NoiseFrame {
  NoiseStack stack;
  Region region;
  double drift = 0;    // How many samples the animation has moved.
  double seconds = 0;  // For a user's kernel.
  SceneExtent scene{};

  bool operator==(const NoiseFrame&) const = default;
  // `time` seconds after the stack's start.
  void set_time(double time);
  // The same ground and moment, with `samples` in place of every `in_place_of`, and with sample
  // zero where the region's origin was.
  void refine(std::int64_t samples, std::int64_t in_place_of);
};

}  // namespace spindrift
