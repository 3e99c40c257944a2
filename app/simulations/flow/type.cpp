// The flow scene: glowing particles carried by divergence-free noise.

#include <glm/gtc/matrix_transform.hpp>

#include "particles/light.h"
#include "simulations/flow/flow.h"
#include "simulations/looks.h"
#include "simulations/type.h"

namespace spindrift {
namespace {

struct FlowScene {
  static constexpr std::string_view scene = "flow";

  void describe(Binder& binder) {
    flow.describe(binder);
    look.describe(binder);
  }

  FlowParams flow;
  GlowLook look;
};

// A particle on a pixel's edge may land on either side, so compare blocks of the picture.
Check summarise_light(std::vector<std::uint64_t> pixels) {
  constexpr std::size_t blocks = 16;
  std::array<double, blocks> sums{};
  double total = 0;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const auto low = static_cast<uint>(pixels[i]);
    const auto high = static_cast<uint>(pixels[i] >> 32);
    const double light = LIGHT_RED(low) + LIGHT_GREEN(low, high) + LIGHT_BLUE(high);
    sums.at(i * blocks / pixels.size()) += light;
    total += light;
  }
  Check check{"splats", {}, std::move(pixels), 1e-4};
  for (const double sum : sums) check.values.push_back(static_cast<float>(sum / total));
  return check;
}

std::vector<Check> check_flow(const SimulationType& /*type*/, Backend& backend) {
  std::vector<Check> checks;
  FlowParams params;
  params.count = 200'003;
  params.emitter = {.shape = EmitterShape::sphere, .velocity = {0, 1, 0}, .scatter = 0.5};
  params.forces = {
      .inertia = 0.1, .gravity = {0, -1, 0}, .vortex = 0.5, .obstacle = {0.5, {1.4, 0, 0}}};
  params.forces.attractors[1].strength = 0.3;
  params.octaves = 3;
  params.lifetime = 0.5;
  Lens lens{
      .size = {320, 200}, .brightness = 0.5F, .eye = {0, 0, 3}, .aperture = 0.05F, .focus = 3};
  lens.to_clip = glm::translate(glm::frustum(-0.8F, 0.8F, -0.5F, 0.5F, 1.0F, 9.0F), {0, 0, -3});

  Flow flow;
  flow.configure(backend, params);
  const auto light = backend.allocate(Lens::light_bytes(lens.size));
  flow.step(fixed_step, {Target::Form::light, std::array{light.get()}, lens});
  checks.push_back(
      {"particles", read_all<float>(backend, *flow.particles().slabs().front().states)});
  checks.push_back(summarise_light(read_all<std::uint64_t>(backend, *light)));

  Flow fast;
  fast.configure(
      backend, FlowParams{.count = 20'011, .speed = 1, .octaves = 2, .forces = {}, .emitter = {}});
  fast.advance(fixed_step);
  checks.push_back(
      {"fast particles", read_all<float>(backend, *fast.particles().slabs().front().states)});

  Flow logo;
  logo.configure(backend, FlowParams{.count = 20'011,
                                     .forces = {},
                                     .emitter = {.shape = EmitterShape::logo, .pull = 3}});
  logo.advance(2 * fixed_step);
  checks.push_back(
      {"emitter and pull", read_all<float>(backend, *logo.particles().slabs().front().states)});
  return checks;
}

}  // namespace

extern SimulationType flow_type() {
  static constexpr auto sizes = std::to_array<SizeKey>({{"particles.count", 512 << 10, 1, 32}});
  return {.schema = schema_of<FlowScene>(),
          .summary = "Particles carried by divergence-free noise",
          .showcase = "spindrift",
          .outputs = Flow::outputs,
          .make = make_simulation<Flow>,
          .kernels = Flow::kernels,
          .sizes = sizes,
          .check = check_flow};
}

}  // namespace spindrift
