#include "simulations/grains/grain_params.h"

#include "compute/primitives/neighbour_grid.h"
#include "simulations/seed.h"
#include "simulations/simulation.h"

namespace spindrift {

void GrainParams::describe(Binder& binder) {
  static constexpr std::array<std::string_view, 2> starts{"block", "scattered"};
  static constexpr std::array<std::string_view, 2> colourings{"origin", "speed"};

  binder.section("particles", "Grains");
  binder.number({"count", "Count", "How many grains. More are smaller, and start afresh."}, count,
                {1, slab_size, Scale::logarithmic});
  binder.number({"fill", "Fill", "The share of the box that they take up, stacked as a block."},
                fill, {0.02, 1});
  binder.restarts_the_scene(2);
  binder.choice({"start", "Start as", "A block in one corner, or scattered through the box."},
                start, starts);
  binder.number({"drop", "Drop every", "Seconds between drops of a ball of grains; 0 for never."},
                drop, {0, 20});
  binder.choice({"colour", "Colour by", "What picks a grain's colour from the palette."}, colour_by,
                colourings);
  palette.describe(binder, "The colours to pick from.");

  binder.section("forces", "Forces");
  binder.number({"steps", "Steps", "How many steps are taken in 1/60 s."}, steps, {1, 32});
  binder.number({"spring", "Spring", "The speed that touching grains gain, over their overlap."},
                spring, {0, 0.5});
  binder.number({"damping", "Damping", "The share of their relative speed lost in a step."},
                damping, {0, 0.1});
  binder.number({"shear", "Shear", "The share of their sliding speed lost as well."}, shear,
                {0, 0.15});
  binder.number({"attraction", "Attraction", "Their pull on each other, over their distance."},
                attraction, {0, 0.05});
  binder.number({"gravity", "Gravity", "The speed gained in a step, in radii a step."}, gravity,
                {0, 0.016});
  binder.number({"drag", "Drag", "The share of every grain's speed lost in a step."}, drag,
                {0, 0.1});
  binder.number({"bounce", "Bounce", "The share of its speed that a grain keeps off a wall."},
                bounce, {0, 1});

  binder.section("noise", "Stirring");
  binder.number({"speed", "Strength", "How hard noise pushes the grains, in gravity's units."},
                stir, {0, 0.016});
  binder.only_if(stir > 0);
  binder.number({"frequency", "Frequency", "Eddies a unit. The box is 2 wide."}, frequency,
                {0.1, 8, Scale::logarithmic});
  binder.number({"evolution", "Evolution", "How often each eddy reverses and returns, a second."},
                evolution, {0, 0.5});
  binder.always();
  describe_seed(binder, seed);
  binder.restarts_the_scene();

  binder.section("ball", "Ball");
  binder.number({"radius", "Radius", "Of a ball that pushes the grains aside; 0 for none."},
                ball.radius, {0, 0.8});
  binder.only_if(ball.radius > 0);
  binder.position(ball.position, ball.radius);
  binder.always();
}

std::uint32_t GrainParams::side() const {
  // Whole numbers make it the same anywhere.
  constexpr std::uint32_t fewest = 12;
  constexpr std::uint32_t most = NeighbourGrid::longest_side;
  std::uint32_t cells = fewest;
  while (cells < most && cells * cells * cells * fill < static_cast<double>(count)) ++cells;
  return cells;
}

}  // namespace spindrift
