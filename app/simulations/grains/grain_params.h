// What defines a box of colliding grains. Time is in steps, and lengths are in grain radii.
#pragma once

#include "params/palette.h"
#include "params/schema.h"
#include "simulations/particles/sphere.h"

namespace spindrift {

enum class GrainStart { block, scattered };
enum class GrainColour { origin, speed };

struct GrainParams {
  std::int64_t count = 1 << 18;
  double fill = 0.3;
  GrainStart start = GrainStart::block;
  double drop = 0;
  GrainColour colour_by = GrainColour::origin;
  Palette palette = palette_named("prism");

  int steps = 1;
  double spring = 0.25;
  double damping = 0.02;
  double shear = 0.1;
  double attraction = 0;
  double gravity = 0.0048;
  double drag = 0;
  double bounce = 0.5;

  double stir = 0;
  double frequency = 0.8;
  double evolution = 0.1;
  std::int64_t seed = 0;

  Sphere ball{0.3, {0.5, -0.55, 0.6}};

  void describe(Binder& binder);
  // How many grains fit along a side of the box, which is 2 wide.
  [[nodiscard]] std::uint32_t side() const;
  [[nodiscard]] double radius() const { return 1.0 / side(); }
};

}  // namespace spindrift
