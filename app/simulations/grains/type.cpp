// The grains scene: a box of spheres that collide.

#include "declared/grains/drop.h"
#include "simulations/grains/grains.h"
#include "simulations/looks.h"

namespace spindrift {
namespace {

struct GrainScene {
  static constexpr std::string_view scene = "grains";

  void describe(Binder& binder) {
    grains.describe(binder);
    look.describe(binder);
  }

  GrainParams grains;
  SphereLook look;
};

std::vector<KernelId> grain_kernels(const Settings& /*settings*/) {
  std::vector<KernelId> ids = NeighbourGrid::kernels();
  ids.insert(ids.end(), {kernels::grains::collide(), kernels::grains::drop()});
  return ParticleSystem::kernels_with(std::move(ids));
}

// Scattered, so that they already touch.
std::vector<Check> check_grains(const SimulationType& /*type*/, Backend& backend) {
  Grains grains;
  grains.configure(
      backend,
      GrainParams{
          .count = 20'011, .start = GrainStart::scattered, .attraction = 0.01, .stir = 0.005});
  grains.advance(fixed_step);
  Check check{"grains", {}};
  add_positions(check, grains, backend);
  return {std::move(check)};
}

}  // namespace

extern SimulationType grains_type() {
  static constexpr auto sizes = std::to_array<SizeKey>(
      {{"particles.count", 8 << 10, 1, 200}, {"forces.steps", 2}, {"light.samples", 4}});
  return {.schema = schema_of<GrainScene>(),
          .summary = "Spheres that collide in a box",
          .showcase = "beads",
          .item_name = "grains",
          .view = ViewKind::spheres,
          .outputs = ParticleSystem::outputs,
          .make = make_simulation<Grains>,
          .kernels = grain_kernels,
          .sizes = sizes,
          .later_cost = 3,  // In a pile each grain touches many more.
          .check = check_grains};
}

}  // namespace spindrift
