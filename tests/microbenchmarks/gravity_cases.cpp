#include "cases.h"
#include "simulations/gravity/gravity.h"

namespace spindrift::bench {
namespace {

// The assignments are over a Plummer sphere with a softening of 0.001.
auto step_of(std::string_view assignments) {
  return [=](Backend& backend) -> Work {
    const auto gravity = std::make_shared<Gravity>();
    gravity->configure(
        backend, params_with<GravityParams>("gravity.softening=0.001 " + std::string(assignments)));
    return [gravity] { gravity->advance(fixed_step); };
  };
}

}  // namespace

void add_gravity_cases(std::vector<Case>& cases) {
  cases.insert(
      cases.end(),
      {{"gravity, 1M", step_of("particles.count=1M"), 2.0},
       {"gravity, 16M", step_of("particles.count=16M"), 14},
       {"gravity, 1M to 0.001", step_of("particles.count=1M gravity.accuracy=0.001")},
       {"gravity, 16M to 0.001", step_of("particles.count=16M gravity.accuracy=0.001")},
       {"gravity, 1M to 0.0001", step_of("particles.count=1M gravity.accuracy=0.0001")},
       {"gravity, 1M galaxy", step_of("particles.count=1M particles.start=galaxy")},
       {"gravity, 1M collision", step_of("particles.count=1M particles.start=collision")},
       {"gravity, 1M web", step_of("particles.count=1M particles.start=web gravity.step=0.001")},
       {"gravity, 64K", step_of("particles.count=64K")},
       {"gravity, 2K", step_of("particles.count=2K")}});
}

}  // namespace spindrift::bench
