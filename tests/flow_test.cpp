#include <glm/gtc/matrix_transform.hpp>

#include "engine/flow.h"
#include "prelude/host.h"
#include "support/backends.h"

#include "particles/light.h"

namespace spindrift::test {
namespace {

using States = std::vector<Particles::State>;

class Flows : public OnEachBackend {
 protected:
  void SetUp() override {
    OnEachBackend::SetUp();
    params.count = 50'001;
    lens.to_clip = glm::translate(glm::frustum(-1.0F, 1.0F, -1.0F, 1.0F, 1.0F, 9.0F), {0, 0, -4});
  }

  std::vector<glm::uvec2> step(SimTime time) {
    Backend& on = *flow.particles().backend();
    const auto light = on.allocate(Flow::light_bytes * lens.size.x * lens.size.y);
    flow.step(time, lens, std::array{light.get()});
    return read_all<glm::uvec2>(on, *light);
  }

  // Particles placed by hand, newly born so that none dies in the step.
  std::vector<glm::dvec3> velocities_at(const std::vector<glm::vec3>& positions) {
    params.count = std::ssize(positions);
    flow.configure(*backend, params);
    States states;
    for (const glm::vec3 position : positions) states.emplace_back(position, 0);
    write_all(*backend, *flow.particles().slabs().front(), states);
    step(std::chrono::seconds(1));
    std::vector<glm::dvec3> velocities;
    for (const auto state : flow.particles().read()) {
      velocities.push_back(glm::dvec3(state) - glm::dvec3(positions[velocities.size()]));
    }
    return velocities;
  }

  FlowParams params;
  Lens lens{.size = {64, 64}, .brightness = 0.25F};
  Flow flow;
};
TEST_ON_EACH_BACKEND(Flows);

glm::vec3 scattered(int i) {
  return glm::fract(glm::dvec3(0.8191725, 0.6710436, 0.5497005) * double(i));
}

TEST_P(Flows, HaveNoDivergence) {
  constexpr float h = 1.0F / 1024;
  params.octaves = 3;
  std::vector<glm::vec3> probes;
  for (int i = 0; i < 6000; ++i) {
    probes.push_back(scattered(i / 6) * 4.0F);
    probes.back()[i % 6 / 2] += i % 2 == 0 ? h : -h;
  }
  const std::vector<glm::dvec3> v = velocities_at(probes);
  double divergence = 0;
  double stretching = 0;
  for (std::size_t i = 0; i < v.size(); i += 6) {
    const glm::dvec3 along{v[i].x - v[i + 1].x, v[i + 2].y - v[i + 3].y, v[i + 4].z - v[i + 5].z};
    divergence += std::abs(along.x + along.y + along.z);
    stretching += glm::length(along);
  }
  EXPECT_LT(divergence, 0.005 * stretching);
}

TEST_P(Flows, RunAtTheSpeedAskedFor) {
  params.octaves = 3;
  std::vector<glm::vec3> probes(40'000);
  for (int i = 0; i < std::ssize(probes); ++i) probes[i] = scattered(i) * 40.0F;
  double squares = 0;
  for (const glm::dvec3 velocity : velocities_at(probes)) squares += glm::dot(velocity, velocity);
  EXPECT_NEAR(std::sqrt(squares / 40'000), params.speed, 0.03 * params.speed);
}

TEST_P(Flows, AreBornOnTheirEmitter) {
  params.shape = EmitterShape::ring;
  params.radius = 2;
  params.thickness = 0.1;
  flow.configure(*backend, params);
  for (const Particles::State state : flow.particles().read()) {
    ASSERT_LE(std::hypot(std::hypot(state.x, state.z) - 2, state.y), 0.2001);
    ASSERT_TRUE(state.w >= 0 && state.w < 1);
  }
}

TEST_P(Flows, DrawWithoutMovingWhenPaused) {
  flow.configure(*backend, params);
  const auto light = step(fixed_step);
  const States moved = flow.particles().read();
  EXPECT_EQ(step({}).size(), light.size());
  EXPECT_EQ(step({}), step({}));
  EXPECT_EQ(flow.particles().read(), moved);
  step(fixed_step);
  EXPECT_NE(flow.particles().read(), moved);
}

TEST_P(Flows, KeepTheirParticlesThroughAChangeOfBackendOrCount) {
  const auto cpu = open_backend(BackendKind::cpu, {});
  flow.configure(*cpu, params);
  step(fixed_step * 30);
  States before = flow.particles().read();

  flow.configure(*backend, params);
  EXPECT_EQ(flow.particles().read(), before);
  for (const std::int64_t count : {Particles::slab_size + 77, std::int64_t{1234}}) {
    params.count = count;
    flow.configure(*backend, params);
    States after = flow.particles().read();
    ASSERT_EQ(std::ssize(after), count);
    EXPECT_NE(after.back(), Particles::State(0));
    before.resize(std::min(before.size(), after.size()));
    after.resize(before.size());
    EXPECT_EQ(after, before);
  }
}

TEST_P(Flows, AddAllTheirLightEvenWhenEachIsFainterThanOneUnit) {
  params.palette = palette_named("grey");
  params.colour_by = ColourBy::origin;
  params.radius = 0.2;
  flow.configure(*backend, params);
  const auto green_total = [&](float brightness) {
    lens.brightness = brightness;
    double total = 0;
    for (const glm::uvec2 sum : step({})) total += LIGHT_GREEN(sum.x, sum.y);
    return total / brightness;
  };
  const double bright = green_total(0.25F);
  EXPECT_GT(bright, 0);
  EXPECT_NEAR(green_total(0.002F) / bright, 1, 0.03);
}

TEST_P(Flows, MarkAPixelThatOverflows) {
  params.radius = 0.01;
  lens.size = {5, 5};
  lens.brightness = 1000;
  flow.configure(*backend, params);
  const auto light = step({});
  for (std::size_t i = 0; i < light.size(); ++i) {
    EXPECT_EQ(light[i].x & LIGHT_BURNT_OUT, light[i] != glm::uvec2(0) ? LIGHT_BURNT_OUT : 0) << i;
  }
  EXPECT_EQ(light[12].x & LIGHT_BURNT_OUT, LIGHT_BURNT_OUT);
}

TEST_P(Flows, RefuseACountThatDoesNotFit) {
  params.count = std::int64_t{1} << 40;
  EXPECT_THAT([&] { flow.require_room(*backend, params); }, fails_with<Error>("would"));
}

}  // namespace
}  // namespace spindrift::test
