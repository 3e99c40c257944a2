// The arrays scene: a user's `apply` over squares of numbers, to see it and to time it.
#pragma once

#include "simulations/looks.h"

namespace spindrift {

struct ArraysParams {
  static constexpr std::string_view scene = "arrays";

  void describe(Binder& binder);

  UserKernel kernel{};
  std::uint32_t resolution = 2048;
  MapLook look{.contrast = 0.5, .contours = 8};
};

}  // namespace spindrift
