// The swarm scene: a user's own particles, and their neighbours.

#include "simulations/catalog.h"
#include "simulations/particles/particle_system.h"
#include "support/backends.h"
#include "support/user_kernels.h"

namespace spindrift::test {
namespace {

// Some lie outside the grid. With `reversed` they are the same particles, numbered the other way.
constexpr std::string_view census = R"(#pragma set particles.count=3001
  #pragma set particles.radius=0.25
  PARAM(bool, reversed, false)
  struct Particle { vec3 position, velocity; float weight; };
  struct Sum { float count; vec2 moment; };
  Particle start(int id) {
    float key = float(reversed ? iCount - 1 - id : id);
    vec3 at = vec3(random(vec2(key, 0)), random(vec2(key, 1)), random(vec2(key, 2))) * 2.6 - 1.3;
    return Particle(at, vec3(0), 100. * at.x);
  }
  Sum meet(Particle self, Particle other) { return Sum(1., other.weight * (other.position - self.position).yz); }
  void update(inout Particle self, Sum sum) { self.velocity = vec3(sum.count, sum.moment); })";

class Swarms : public OnEachBackend {
 protected:
  void start(const Settings& settings) {
    swarm = type_of(settings).make();
    swarm->configure(*backend, settings);
  }
  [[nodiscard]] ParticleStates after_steps(int steps) const {
    swarm->advance(steps * fixed_step);
    return dynamic_cast<ParticleSystem&>(*swarm).states();
  }

  std::unique_ptr<Simulation> swarm;
};
TEST_ON_EACH_BACKEND(Swarms);

TEST_P(Swarms, MeetEveryOtherParticleWithinTheRadius) {
  start(scene_for(kernel_of(census).file).settings);
  const auto [positions, sums] = after_steps(2);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    glm::dvec3 expected(0);
    for (std::size_t j = 0; j < positions.size(); ++j) {
      const glm::dvec3 apart = glm::dvec3(positions[j]) - glm::dvec3(positions[i]);
      if (j != i && glm::length(apart) < 0.25)
        expected += glm::dvec3(1, 100 * positions[j].x * apart.y, 100 * positions[j].x * apart.z);
    }
    ASSERT_LT(glm::distance(glm::dvec3(sums[i]), expected), 1e-4) << i;
  }
}

TEST_P(Swarms, SumTheSameBitsInAnyOrder) {
  Settings settings = scene_for(kernel_of(census).file).settings;
  start(settings);
  const std::vector<glm::vec4> forwards = after_steps(1).velocities;
  settings.assign("kernel.reversed=on");
  start(settings);
  const std::vector<glm::vec4> backwards = after_steps(1).velocities;
  for (std::size_t i = 0; i < forwards.size(); ++i)
    ASSERT_EQ(glm::vec3(forwards[i]), glm::vec3(backwards[forwards.size() - 1 - i])) << i;
}

TEST_P(Swarms, KeepTheirOwnStateThroughEditsAndBackends) {
  const auto version = [](std::string_view above, int stride) {
    return scene_for(kernel_of(formatted(R"({}#pragma set particles.count=77
      struct Memory {{ ivec2 steps; bool is_odd; }};
      struct Particle {{ uint bits; vec3 position; Memory memory; }};
      Particle start(int id) {{ return Particle(0xFFFFFF00u + uint(id), vec3(0), Memory(ivec2(0), false)); }}
      void update(inout Particle self) {{
        self.memory = Memory(self.memory.steps + ivec2({}, -1), !self.memory.is_odd);
        self.position = vec3(self.bits & 255u, self.memory.steps.x + iFrame, self.memory.is_odd);
      }})",
                                         above, stride))
                         .file)
        .settings;
  };
  start(version("", 1));
  EXPECT_EQ(after_steps(2).positions[70], glm::vec4(70, 2 + 1, 0, 0.5));
  const auto other = open_backend(BackendKind::cpu, {});
  swarm->configure(*other, version("\n\n", 100));
  EXPECT_EQ(after_steps(1).positions[70], glm::vec4(70, 102 + 2, 1, 0.5));
  swarm.reset();
}

TEST_P(Swarms, AreStoppedWhenAllAreInOnePlace) {
  start(scene_for(kernel_of(R"(#pragma set particles.count=1M
    struct Particle { vec3 position; };
    Particle start(int id) { return Particle(vec3(0)); }
    float meet(Particle self, Particle other) { return 1.; }
    void update(inout Particle self, float count) { self.position.x = count; })")
                      .file)
            .settings);
  EXPECT_THAT([&] { swarm->advance(fixed_step); },
              fails_with<KernelStopped>("too many neighbours"));
}

}  // namespace
}  // namespace spindrift::test
