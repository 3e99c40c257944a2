#include "simulations/grains/grains.h"

#include <numeric>
#include <random>

#include "simulations/verify.h"
#include "support/backends.h"

namespace spindrift::test {
namespace {

class GrainBoxes : public OnEachBackend {
 protected:
  // Grains thrown into a cube around the centre, moving at up to a tenth of a radius a step.
  ParticleStates thrown(double reach) {
    std::uniform_real_distribution<double> any(-1, 1);
    const auto vector = [&] { return glm::dvec3{any(random), any(random), any(random)}; };
    ParticleStates states;
    for (int i = 0; i < params.count; ++i) {
      states.positions.emplace_back(vector() * reach, 0);
      states.velocities.emplace_back(vector() * (0.1 * params.radius()), i);
    }
    return states;
  }

  ParticleStates after(const ParticleStates& start, int steps, Backend* other = nullptr) {
    Grains grains;
    grains.configure(other != nullptr ? *other : *backend, params);
    grains.set_states(start);
    grains.advance(fixed_step * steps);
    return grains.states();
  }

  // One grain's next velocity, from every other grain.
  [[nodiscard]] glm::dvec3 by_all_pairs(const ParticleStates& states, std::size_t grain) const {
    glm::dvec3 velocity = states.velocities[grain];
    for (std::size_t other = 0; other < states.positions.size(); ++other) {
      const glm::dvec3 apart = states.positions[other] - states.positions[grain];
      const double overlap = 2 * params.radius() - glm::length(apart);
      if (other == grain || overlap <= 0) continue;
      const glm::dvec3 normal = glm::normalize(apart);
      const glm::dvec3 closing = states.velocities[other] - states.velocities[grain];
      velocity += -params.spring * overlap * normal + params.damping * closing +
                  params.shear * (closing - glm::dot(closing, normal) * normal) +
                  params.attraction * apart;
    }
    return velocity;
  }

  void expect_as_by_all_pairs(const ParticleStates& start) {
    const ParticleStates next = after(start, 1);
    for (std::size_t i = 0; i < start.positions.size(); ++i) {
      const glm::dvec3 error = by_all_pairs(start, i) - glm::dvec3(next.velocities[i]);
      ASSERT_LT(glm::length(error), 5e-4 * params.radius()) << i;
    }
  }

  GrainParams params{.count = 2001, .attraction = 0.01, .gravity = 0, .ball = {}};
  std::mt19937 random{7};
};
TEST_ON_EACH_BACKEND(GrainBoxes);

TEST_P(GrainBoxes, FeelWhatAllPairsWould) {
  params.bounce = -1;  // The walls leave velocities alone, so the cells beside them count too.
  expect_as_by_all_pairs(thrown(1 - params.radius()));
}

TEST_P(GrainBoxes, DropNoNeighbourInACrowdedCell) {
  params.count = 900;
  params.spring = params.attraction = 0.002;
  params.damping = params.shear = 0.001;
  expect_as_by_all_pairs(thrown(1.2 * params.radius()));
}

TEST_P(GrainBoxes, AreSentOffAtRandomFromACrushTooDenseToSum) {
  params.count = 200'000;
  const ParticleStates start = thrown(params.radius() / 2);
  const ParticleStates next = after(start, 1);
  glm::dvec3 mean(0);
  glm::dvec3 mean_square(0);
  for (std::size_t i = 0; i < start.velocities.size(); ++i) {
    const glm::dvec3 push = glm::dvec3(next.velocities[i] - start.velocities[i]) /
                            (2 * params.radius() * params.spring);
    mean += push / static_cast<double>(params.count);
    mean_square += push * push / static_cast<double>(params.count);
  }
  EXPECT_LT(glm::length(mean), 0.01);
  EXPECT_LT(glm::distance(mean_square, glm::dvec3(1.0 / 3)), 0.01);

  ParticleStates reversed = start;
  std::ranges::reverse(reversed.positions);
  std::ranges::reverse(reversed.velocities);
  EXPECT_TRUE(after(reversed, 2).positions == after(start, 2).positions);
}

TEST_P(GrainBoxes, GiveTheSameBitsInAnyOrderAndOnAnyBackend) {
  params.gravity = params.stir = 0.005;
  params.ball = {0.3, {0, -0.5, 0}};
  params.drop = 0.3;
  const ParticleStates start = thrown(0.8);
  ParticleStates shuffled = start;
  std::ranges::shuffle(shuffled.positions, std::mt19937(1));
  std::ranges::shuffle(shuffled.velocities, std::mt19937(1));
  const ParticleStates end = after(start, 40);
  EXPECT_TRUE(after(shuffled, 40).positions == end.positions);

  const auto cpu = open_backend(BackendKind::cpu, {});
  if (GetParam() != BackendKind::cpu && fuses_fma(*backend) && fuses_fma(*cpu)) {
    EXPECT_TRUE(after(start, 40, cpu.get()).positions == end.positions);
  }
}

TEST_P(GrainBoxes, KeepTheirMomentum) {
  params.fill = 0.02;
  ParticleStates start = thrown(0.25);
  for (glm::vec4& motion : start.velocities) motion.x += 0.002F;
  const ParticleStates end = after(start, 12);
  const auto momentum = [](const ParticleStates& states) {
    return glm::dvec3(std::accumulate(states.velocities.begin(), states.velocities.end(),
                                      glm::dvec4(0),
                                      [](glm::dvec4 sum, glm::dvec4 each) { return sum + each; }));
  };
  ASSERT_GT(glm::distance(end.velocities[0], start.velocities[0]), 1e-4);
  EXPECT_LT(glm::distance(momentum(end), momentum(start)), 1e-6 * glm::length(momentum(start)));
}

TEST_P(GrainBoxes, SettleIntoAPileAroundTheBall) {
  params = {.count = 1000, .ball = {0.4, {0, -0.8, 0}}};
  const ParticleStates end = after(thrown(0.9), 1500);
  double speeds = 0;
  for (std::size_t i = 0; i < end.positions.size(); ++i) {
    const glm::dvec3 at = end.positions[i];
    ASSERT_LT(at.y, 0);
    ASSERT_LE(std::max({std::abs(at.x), -at.y, std::abs(at.z)}), 1.00001 - params.radius());
    ASSERT_GT(glm::distance(at, params.ball.position), 0.4 + 0.5 * params.radius());
    speeds += glm::length(glm::vec3(end.velocities[i]));
  }
  // At rest, a grain still holds the one step of gravity that its supports are about to undo.
  EXPECT_LT(speeds / 1000, params.gravity * params.radius());
}

TEST_P(GrainBoxes, ArePushedByAMovingBall) {
  params = {.count = 1, .gravity = 0, .ball = {0.2, {-0.5, 0, 0}}};
  Grains grains;
  grains.configure(*backend, params);
  grains.set_states({{glm::vec4(0)}, {glm::vec4(0)}});
  params.ball.position.x = 0.1;
  grains.configure(*backend, params);
  grains.advance(fixed_step * 15);
  EXPECT_NEAR(grains.ball().x, 0.1, 1e-9);
  EXPECT_GT(grains.states().positions[0].x, 0.3);
}

TEST_P(GrainBoxes, StayInsideBetweenSteps) {
  params = {.count = 200,
            .start = GrainStart::scattered,
            .spring = 0,
            .attraction = 0.05,
            .gravity = 0.016,
            .bounce = 1};
  Grains grains;
  grains.configure(*backend, params);
  const auto vertices = backend->allocate(params.count * sizeof(ParticleVertex));
  for (int frame = 0; frame < 400; ++frame) {
    grains.step(fixed_step * 13 / 10, {Target::Form::vertices, std::array{vertices.get()}});
    for (const auto [at, colour] : read_all<ParticleVertex>(*backend, *vertices))
      ASSERT_LE(std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}),
                1.00001 - params.radius());
  }
}

}  // namespace
}  // namespace spindrift::test
