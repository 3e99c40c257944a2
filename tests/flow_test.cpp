#include <glm/gtc/matrix_transform.hpp>

#include "prelude/host.h"
#include "simulations/flow/flow.h"
#include "support/backends.h"

#include "particles/light.h"

namespace spindrift::test {
namespace {

using States = std::vector<Slabs::State>;

class Flows : public OnEachBackend {
 protected:
  void SetUp() override {
    OnEachBackend::SetUp();
    params.count = 50'001;
    lens.to_clip = glm::translate(glm::frustum(-1.0F, 1.0F, -1.0F, 1.0F, 1.0F, 9.0F), {0, 0, -4});
  }

  // The sums, pixel by pixel.
  std::vector<glm::uvec2> step(SimTime time) {
    Backend& on = *flow.particles().backend();
    const auto light = on.allocate(Lens::light_bytes(lens.size));
    flow.step(time, {Target::Form::light, std::array{light.get()}, lens});
    const auto slots = read_all<glm::uvec2>(on, *light);
    std::vector<glm::uvec2> pixels(std::size_t{1} * lens.size.x * lens.size.y);
    for (uint i = 0; i < pixels.size(); ++i)
      pixels[i] = slots.at(LIGHT_SLOT(i, LIGHT_PLANE(pixels.size())));
    return pixels;
  }

  // Of the green light along x, in pixels.
  struct Spread {
    double total = 0, centre = 0, variance = 0;
  };
  Spread spread(SimTime time = {}) {
    glm::dvec3 moments{0};
    for (int i = 0; const glm::uvec2 sum : step(time)) {
      const double x = i++ % lens.size.x + 0.5;
      moments += glm::dvec3(1, x, x * x) * static_cast<double>(LIGHT_GREEN(sum.x, sum.y));
    }
    const glm::dvec3 means = moments / moments[0];
    return {moments[0], means[1], means[2] - means[1] * means[1]};
  }

  // A few particles that stay on one spot, in view of `lens`.
  void place_a_speck(glm::dvec3 position, std::int64_t count) {
    params = {.count = count,
              .lifetime = 60,
              .colour_by = ColourBy::age,
              .speed = 0,
              .forces = {},
              .emitter = {.shape = EmitterShape::point, .position = position}};
    flow.configure(*backend, params);
    write_all(*backend, *flow.particles().slabs().front().states, States(count, {position, 0.3F}));
  }

  [[nodiscard]] States states() const {
    States all;
    for (const Slabs::Slab& slab : flow.particles().slabs()) {
      const States some = read_all<Slabs::State>(*flow.particles().backend(), *slab.states);
      all.insert(all.end(), some.begin(), some.end());
    }
    return all;
  }

  FlowParams params;
  Lens lens{.size = {64, 64}, .brightness = 0.25F};
  Flow flow;
};
TEST_ON_EACH_BACKEND(Flows);

TEST_P(Flows, AreBornOnTheirEmitter) {
  using Distance = double (*)(glm::dvec3);
  for (const auto& [shape, outside] : std::initializer_list<std::pair<EmitterShape, Distance>>{
           {EmitterShape::box,
            [](glm::dvec3 p) {
              return std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}) - 1;
            }},
           {EmitterShape::sphere, [](glm::dvec3 p) { return std::abs(glm::length(p) - 1) - 0.1; }},
           {EmitterShape::ring,
            [](glm::dvec3 p) { return std::hypot(std::hypot(p.x, p.z) - 1, p.y) - 0.1; }},
           {EmitterShape::plane, [](glm::dvec3 p) { return std::abs(p.y) - 0.1; }},
           {EmitterShape::point, [](glm::dvec3 p) { return glm::length(p); }}}) {
    params.emitter = {shape, 2, {1, 0.5, 2}, 0.1, {1, 2, 3}};
    Flow fresh;
    fresh.configure(*backend, params);
    double farthest = -1;
    read_positions(fresh, *backend, [&, distance = outside](std::span<const glm::vec3> positions) {
      for (const glm::dvec3 at : positions) {
        farthest = std::max(farthest, distance((at - glm::dvec3(1, 2, 3)) / glm::dvec3(2, 1, 4)));
      }
    });
    EXPECT_NEAR(farthest, 0, 1e-3) << static_cast<int>(shape);
  }

  params.emitter = {.shape = EmitterShape::ring, .radius = 2, .thickness = 0.1};
  flow.configure(*backend, params);
  for (const Slabs::State state : states()) {
    ASSERT_LE(std::hypot(std::hypot(state.x, state.z) - 2, state.y), 0.2001);
    ASSERT_TRUE(state.w >= 0 && state.w < 1);
  }
}

TEST_P(Flows, AreTheSameAtAnyFrameRate) {
  params.count = 5000;
  params.lifetime = 0.4;
  params.evolution = 0.5;
  params.forces.inertia = 0.2;
  Flow unseen;
  unseen.configure(*backend, params);
  unseen.advance(std::chrono::seconds(1));
  flow.configure(*backend, params);
  for (const int rate : {144, 24}) {
    for (int frame = 0; frame < rate / 2; ++frame) step(SimTime(std::chrono::seconds(1)) / rate);
  }
  EXPECT_TRUE(states() == read_all<Slabs::State>(*backend, *unseen.particles().slabs()[0].states));
}

TEST_P(Flows, GlideBetweenStepsAndAcrossPixels) {
  lens.brightness = 5;
  place_a_speck({0, 0, 0}, 1);
  params.forces.gravity = {2, 0, 0};
  flow.configure(*backend, params);
  // A quarter of a step is a fifteenth of a pixel.
  for (int frame = 1; frame < 30; ++frame) {
    EXPECT_NEAR(spread(fixed_step / 4).centre, 32 + frame / 15.0, 0.13);
  }
}

TEST_P(Flows, FadeOutAndInAroundRebirth) {
  lens.brightness = 100;
  place_a_speck({0, 0, 0}, 1);
  params.lifetime = 2;
  params.colour_by = ColourBy::origin;
  flow.configure(*backend, params);
  const double full = spread().total;
  double darkest = full;
  double before = full;
  for (int frame = 0; frame < 120; ++frame) {
    const double now = spread(fixed_step).total;
    EXPECT_NEAR(std::exchange(before, now), now, 0.07 * full);
    darkest = std::min(darkest, now);
  }
  EXPECT_LT(darkest, 0.02 * full);
}

TEST_P(Flows, BlurOnlyWhatIsOutOfFocus) {
  lens.brightness = 0.5F;
  lens.aperture = 1;
  lens.focus = 4;
  place_a_speck({0, 0, 0}, 2000);
  const Spread sharp = spread();
  EXPECT_LT(sharp.variance, 0.3);
  lens.focus = 2;  // The disc is then 8 pixels in radius.
  EXPECT_NEAR(spread().variance, 8 * 8 / 4.0, 1.5);
  EXPECT_NEAR(spread().total / sharp.total, 1, 0.01);
}

TEST_P(Flows, HideBehindTheObstacle) {
  lens.eye = {0, 0, 4};
  place_a_speck({0, 0, 0}, 10);
  for (const double z : {-1, 1}) {
    params.forces.obstacle = {0.5, {0, 0, z}};
    flow.configure(*backend, params);
    EXPECT_EQ(spread().total > 0, z < 0);
  }
}

TEST_P(Flows, DrawWithoutMovingWhenPaused) {
  flow.configure(*backend, params);
  const auto light = step(fixed_step);
  const States moved = states();
  EXPECT_EQ(step({}).size(), light.size());
  EXPECT_EQ(step({}), step({}));
  EXPECT_EQ(states(), moved);
  step(fixed_step);
  EXPECT_NE(states(), moved);
}

TEST_P(Flows, KeepTheirParticlesThroughAChangeOfBackendOrCount) {
  const auto cpu = open_backend(BackendKind::cpu, {});
  flow.configure(*cpu, params);
  step(fixed_step * 30);
  States before = states();

  flow.configure(*backend, params);
  EXPECT_EQ(states(), before);
  for (const std::int64_t count : {slab_size + 77, std::int64_t{1234}}) {
    params.count = count;
    flow.configure(*backend, params);
    States after = states();
    ASSERT_EQ(std::ssize(after), count);
    EXPECT_NE(after.back(), Slabs::State(0));
    before.resize(std::min(before.size(), after.size()));
    after.resize(before.size());
    EXPECT_EQ(after, before);
  }
}

TEST_P(Flows, AddAllTheirLightEvenWhenEachIsFainterThanOneUnit) {
  params.palette = palette_named("grey");
  params.colour_by = ColourBy::origin;
  params.emitter.radius = 0.2;
  flow.configure(*backend, params);
  const double bright = spread().total;
  EXPECT_GT(bright, 0);
  lens.brightness /= 125;
  EXPECT_NEAR(spread().total * 125 / bright, 1, 0.03);
}

// However faint each is, and wherever in its range the sum ends up.
TEST_P(Flows, MarkAPixelThatOverflows) {
  lens.size = {5, 5};
  place_a_speck({0, 0, 0}, 1 << 20);
  for (const float brightness : {0.05F, 0.07F, 0.1F, 3.0F, 1e5F}) {
    lens.brightness = brightness;
    const auto light = step({});
    EXPECT_EQ(light[12].x & LIGHT_BURNT_OUT, LIGHT_BURNT_OUT) << brightness;
    EXPECT_EQ(light[0], glm::uvec2(0));
    for (const glm::uvec2 sum : light) {
      EXPECT_EQ(sum.x & LIGHT_BURNT_OUT, sum != glm::uvec2(0) ? LIGHT_BURNT_OUT : 0) << brightness;
    }
  }
  lens.brightness = 0.002F;
  EXPECT_EQ(step({})[12].x & LIGHT_BURNT_OUT, 0);
}

TEST_P(Flows, RefuseACountThatDoesNotFit) {
  params.count = std::int64_t{1} << 40;
  EXPECT_THAT([&] { flow.configure(*backend, params); }, fails_with<Error>("would"));
}

}  // namespace
}  // namespace spindrift::test
