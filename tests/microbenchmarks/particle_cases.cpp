#include <glm/gtc/matrix_transform.hpp>

#include "cases.h"
#include "simulations/flow/flow.h"
#include "simulations/grains/grains.h"

namespace spindrift::bench {
namespace {

// 16M particles. If they are drawn, it is at 1920x1080 and much as the plain preset sees them.
auto flow(std::string_view assignments, bool drawn) {
  return [=](Backend& backend) -> Work {
    const auto params = params_with<FlowParams>("particles.count=16M " + std::string(assignments));
    const auto system = std::make_shared<Flow>();
    system->configure(backend, params);
    if (!drawn) return [system] { system->advance(fixed_step); };

    const Lens lens{.to_clip = glm::infinitePerspective(0.6435F, 16.0F / 9, Lens::nearest) *
                               glm::lookAt(glm::vec3(3.05F, 2.22F, 5.29F), {0, 0, 0}, {0, 1, 0}),
                    .size = {1920, 1080},
                    .brightness = 2.1e7F / static_cast<float>(params.count)};
    const std::shared_ptr<Buffer> light = backend.allocate(Lens::light_bytes(lens.size));
    return [=] { system->step(fixed_step, {Target::Form::light, std::array{light.get()}, lens}); };
  };
}

auto grains(std::string_view assignments) {
  return [=](Backend& backend) -> Work {
    const auto system = std::make_shared<Grains>();
    system->configure(backend, params_with<GrainParams>(assignments));
    return [system] { system->advance(fixed_step); };
  };
}

}  // namespace

void add_particle_cases(std::vector<Case>& cases) {
  cases.insert(
      cases.end(),
      {{"flow, move", flow("", false)},
       {"flow, move, 3 octaves", flow("noise.octaves=3", false), 0.27},
       {"flow, move, 3 octaves, inertia", flow("noise.octaves=3 forces.inertia=1", false)},
       {"flow, move, every force",
        flow("noise.octaves=3 forces.vortex=1 attractor1.strength=0.1 obstacle.radius=0.5", false)},
       {"flow, move, fast", flow("noise.speed=2", false)},
       {"flow, move, fast, 3 octaves", flow("noise.speed=2 noise.octaves=3", false)},
       {"flow, splat", flow("", true)},
       {"flow, splat, 3 octaves", flow("noise.octaves=3", true)},
       {"flow, splat, clump", flow("emitter.radius=0.05 noise.speed=0", true)},
       // The block, the ball and the 1000 steps of the particles sample in NVIDIA's cuda-samples.
       {"grains, 256K, full box",
        grains("particles.fill=1 ball.radius=0.2 ball.position=-1.2,-0.8,0.8"), 0.15, 1000},
       {"grains, 256K", grains(""), 0, 1000},
       {"grains, 4M", grains("particles.count=4M"), 0, 300}});
}

}  // namespace spindrift::bench
