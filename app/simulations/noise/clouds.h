// The clouds scene: a volume of animated noise as a layer of cloud, or one slice of it.
#pragma once

#include "simulations/looks.h"
#include "simulations/noise/noise_simulation.h"

namespace spindrift {

enum class CloudPicture { sky, slice };

struct CloudParams {
  static constexpr std::string_view scene = "clouds";
  // The volume is this many times as wide as it is high.
  static constexpr std::uint32_t flatness = 8;

  CloudParams();

  void describe(Binder& binder);

  [[nodiscard]] NoiseLayout layout() const {
    return {.size = {resolution, resolution, resolution / flatness}, .slice = slice};
  }

  NoiseStack stack;
  std::uint32_t resolution = 640;
  CloudPicture view = CloudPicture::sky;
  double cover = 0.6;
  double density = 40;
  double slice = 0.5;
  MapLook look;
  Outdoors outdoors;
};

}  // namespace spindrift
