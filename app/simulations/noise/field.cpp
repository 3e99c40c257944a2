#include "simulations/noise/field.h"

#include "simulations/noise/check.h"

namespace spindrift {

void FieldParams::describe(Binder& binder) {
  stack.describe(binder);
  binder.section("field", "Picture");
  binder.number({"resolution", "Resolution", "Samples along each side of the square grid."},
                resolution, {16, 16384, Scale::logarithmic});
  binder.sets_the_size();
  look.describe(binder);
}

extern SimulationType field_type() {
  static constexpr auto sizes =
      std::to_array<SizeKey>({{"field.resolution", 1024, 2, 24, NoiseSimulation::resized}});
  return {.schema = schema_of<FieldParams>(),
          .summary = "A slice of animated noise, seen from above",
          .showcase = "atlas",
          .item_name = "samples",
          .view = ViewKind::map,
          .outputs = NoiseSimulation::outputs,
          .make = make_noise<FieldParams>,
          .kernels = NoiseSimulation::kernels,
          .sizes = sizes,
          .check = check_noises};
}

}  // namespace spindrift
