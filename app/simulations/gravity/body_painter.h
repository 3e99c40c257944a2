// Draws a system's bodies and its tree, where the camera can find them whatever their units.
#pragma once

#include "simulations/gravity/body_store.h"
#include "simulations/gravity/gravity_params.h"

namespace spindrift {

struct BodyPainter {
  static std::vector<KernelId> kernels();

  // `lead` is how far the bodies have run ahead of the picture, in their own time.
  void paint(const Target& target, double lead) const;

  BodyStore& store;
  const Start& start;
  const GravityParams& params;
  const Buffer& palette;
};

}  // namespace spindrift
