// The gravity scene: bodies that attract one another.

#include "simulations/type.h"
#include "simulations/gravity/body_painter.h"
#include "simulations/gravity/gravity.h"
#include "simulations/looks.h"

namespace spindrift {
namespace {

struct GravityScene {
  static constexpr std::string_view scene = "gravity";

  void describe(Binder& binder) {
    gravity.describe(binder);
    look.describe(binder);
  }

  GravityParams gravity;
  GlowLook look;
};

std::vector<KernelId> gravity_kernels(const Settings& /*settings*/) {
  std::vector<KernelId> ids = BodyStore::kernels();
  for (const KernelId& id : BodyPainter::kernels()) ids.push_back(id);
  return ids;
}

// The direct sum, and a tree whose lists overflow.
std::vector<Check> check_gravity(const SimulationType& /*type*/, Backend& backend) {
  std::vector<Check> checks{{"gravity, direct", {}}, {"gravity, tree", {}}};
  for (const bool tree : {false, true}) {
    GravityParams params;
    params.start.kind = StartKind::collision;
    params.start.count = tree ? 20'011 : 301;
    params.accuracy = 0.002;
    Gravity gravity;
    gravity.configure(backend, params);
    gravity.advance(2 * fixed_step);
    add_positions(checks[tree ? 1 : 0], gravity, backend);
  }
  return checks;
}

}  // namespace

extern SimulationType gravity_type() {
  static constexpr auto sizes = std::to_array<SizeKey>({{"particles.count", 8 << 10, 1, 200}});
  return {.schema = schema_of<GravityScene>(),
          .summary = "Stars and galaxies that attract one another",
          .showcase = "antennae",
          .item_name = "bodies",
          .outputs = Gravity::outputs,
          .exported = "position,velocity,mass",
          .make = make_simulation<Gravity>,
          .kernels = gravity_kernels,
          .uses_primitives = true,
          .sizes = sizes,
          .later_cost = 1.3,
          .check = check_gravity};
}

}  // namespace spindrift
