// The field that a flow follows, and how particles follow it.

#include <complex>
#include <numeric>

#include "simulations/flow/flow.h"
#include "support/backends.h"

namespace spindrift::test {
namespace {

class FlowForces : public OnEachBackend {
 protected:
  std::vector<glm::vec3> velocities_at(const std::vector<glm::vec3>& positions) {
    return FlowField{params}.velocities(*backend, positions);
  }

  void expect_velocity(glm::vec3 at, glm::vec3 expected) {
    EXPECT_LT(glm::distance(velocities_at({at}).front(), expected), 1e-5);
  }

  // The mean divergence, over the mean rate at which the field stretches.
  double divergence(glm::vec3 corner) {
    constexpr float h = 1.0F / 1024;
    std::vector<glm::vec3> probes;
    for (int i = 0; i < 6000; ++i) {
      probes.push_back(corner + scattered(i / 6) * 2.0F);
      probes.back()[i % 6 / 2] += i % 2 == 0 ? h : -h;
    }
    const std::vector<glm::vec3> v = velocities_at(probes);
    double total = 0;
    double stretching = 0;
    for (std::size_t i = 0; i < v.size(); i += 6) {
      const glm::vec3 along{v[i].x - v[i + 1].x, v[i + 2].y - v[i + 3].y, v[i + 4].z - v[i + 5].z};
      total += std::abs(along.x + along.y + along.z);
      stretching += glm::length(along);
    }
    return total / stretching;
  }

  static glm::vec3 scattered(int i) {
    return glm::fract(glm::dvec3(0.8191725, 0.6710436, 0.5497005) * double(i));
  }

  std::vector<Slabs::State> states_after(SimTime time) {
    Flow flow;
    flow.configure(*backend, params);
    flow.advance(time);
    return read_all<Slabs::State>(*backend, *flow.particles().slabs().front().states);
  }

  FlowParams params{.count = 5000, .speed = 0, .forces = {}, .emitter = {}};
};
TEST_ON_EACH_BACKEND(FlowForces);

TEST_P(FlowForces, OfNoiseAndVortexHaveNoDivergence) {
  params.speed = params.forces.vortex = 0.2;
  params.octaves = 3;
  EXPECT_LT(divergence(glm::vec3(-1)), 0.005);
}

TEST_P(FlowForces, OfNoiseRunAtTheSpeedAskedFor) {
  params.speed = 0.15;
  params.octaves = 3;
  std::vector<glm::vec3> probes(40'000);
  for (int i = 0; i < std::ssize(probes); ++i) probes[i] = scattered(i) * 40.0F;
  double squares = 0;
  for (const glm::vec3 velocity : velocities_at(probes)) squares += glm::dot(velocity, velocity);
  EXPECT_NEAR(std::sqrt(squares / 40'000), params.speed, 0.03 * params.speed);
}

TEST_P(FlowForces, OfNoiseAreUnrelatedFromOneEddyToTheNext) {
  params.speed = params.frequency = 1;
  std::vector<glm::vec3> probes(20'000);
  for (int i = 0; i < std::ssize(probes); ++i) probes[i] = scattered(i) * 60.0F;
  const std::vector<glm::vec3> here = velocities_at(probes);
  // Each of these is a whole step of the lattice.
  for (const glm::vec3 step : {glm::vec3(5, -1, -1) / 6.0F, glm::vec3(-1, 5, -1) / 6.0F,
                               glm::vec3(0.5F), glm::vec3(1, 0, -1), glm::vec3(8)}) {
    std::vector<glm::vec3> shifted = probes;
    for (glm::vec3& probe : shifted) probe += step;
    glm::mat3 products(0);
    for (std::size_t i = 0; const glm::vec3 there : velocities_at(shifted))
      products += glm::outerProduct(here[i++], there);
    // The eddy that they share is turned about the same axis but seen from another side.
    for (int i = 0; i < 9; ++i)
      EXPECT_LT(std::abs(products[i / 3][i % 3]) / 20'000, glm::length(step) < 1 ? 0.05 : 0.012);
  }
}

TEST_P(FlowForces, AddUpAndAreDividedByDrag) {
  params.forces = {.drag = 2, .gravity = {0, -1, 0}, .vortex = 3, .core = 0.75, .obstacle = {}};
  expect_velocity({0.75, 5, 0}, {0, -0.5, -1.5});
  params.forces.attractors[2] = {0.5, {0.75, 6, 0}};
  expect_velocity({0.75, 5, 0}, {0, -0.5 + 0.25 / std::pow(1.25, 3), -1.5});
}

TEST_P(FlowForces, PassASphereAsAnIdealFluidWould) {
  params.forces.gravity = {1, 0, 0};
  params.forces.obstacle = {0.5, {0, 1, 0}};
  expect_velocity({-0.5000001, 1, 0}, {0, 0, 0});
  expect_velocity({0, 1.5000001, 0}, {1.5, 0, 0});
  EXPECT_LT(divergence({0.51, 0, -1}), 0.01);
}

TEST_P(FlowForces, LeaveNoParticleInsideTheObstacle) {
  params.speed = 1;
  params.forces.attractors[0].strength = 0.5;
  params.forces.obstacle.radius = 0.6;
  for (const double inertia : {0, 1}) {
    params.forces.inertia = inertia;
    for (const glm::vec3 at : states_after(fixed_step * 50)) ASSERT_GT(glm::length(at), 0.5999);
  }
}

TEST_P(FlowForces, ThrowParticlesWithInertiaAgainstDrag) {
  params.lifetime = 60;
  params.forces = {.inertia = 2, .drag = 1, .gravity = {0, -1, 0}, .obstacle = {}};
  params.emitter = {.shape = EmitterShape::point, .velocity = {3, 0, 0}};
  const double coasted = 2 * (1 - std::exp(-0.5));
  for (const Slabs::State state : states_after(std::chrono::seconds(1))) {
    if (state.w < 0.02) continue;  // Born again since.
    ASSERT_LT(glm::distance(glm::dvec3(state), {3 * coasted, coasted - 1, 0}), 0.015);
  }
}

TEST_P(FlowForces, OfTheVortexKeepARingsRadiusAndTurnItAtTheirSpeed) {
  params.count = 100;
  params.lifetime = 60;
  params.emitter = {.shape = EmitterShape::ring, .radius = 0.3, .thickness = 0};
  for (const auto& [vortex, core, obstacle] :
       {std::tuple{1.0, 0.3, 0.0}, {-4, 0.3, 0}, {4, 0.02, 0}, {4, 0.3, 0.25}}) {
    params.forces = {.vortex = vortex, .core = core, .obstacle = {obstacle, {}}};
    for (const glm::vec3 at : states_after(std::chrono::seconds(8)))
      ASSERT_NEAR(std::hypot(at.x, at.z), 0.3, 3e-4) << vortex << ", " << core << ", " << obstacle;
  }

  params.forces = {.vortex = 4, .obstacle = {}};
  const auto start = states_after({});
  for (std::size_t i = 0; const Slabs::State end : states_after(std::chrono::seconds(1))) {
    const auto turned = std::complex(start[i].x, start[i].z) * std::polar(1.0F, -4 / 0.3F);
    if (end.w > start[i++].w) {
      ASSERT_LT(std::abs(turned - std::complex(end.x, end.z)), 1e-3);
    }
  }
}

TEST_P(FlowForces, OfAStrongAttractorFlingNothingOut) {
  params.forces.core = 0.02;
  params.forces.attractors[0].strength = 2;
  params.lifetime = 60;
  for (const Slabs::State state : states_after(std::chrono::seconds(2))) {
    if (state.w > 0.03) {
      ASSERT_LT(glm::length(glm::vec3(state)), 1e-3);
    }
  }
}

// Evenly spread particles fall into cells as Poisson's law has it: the variance equals the mean.
TEST_P(FlowForces, OfNoiseGatherNoParticlesAtAnySpeed) {
  params.count = 120'000;
  params.lifetime = 60;
  params.emitter.radius = 2;
  for (const auto& [speed, frequency] : {std::pair{0.12, 1.0}, {0.5, 2}, {2, 4}, {2, 16}}) {
    params.speed = speed;
    params.frequency = frequency;
    std::array<double, 512> counts{};
    for (const glm::vec3 at : states_after(std::chrono::seconds(1))) {
      const glm::ivec3 cell = glm::floor(at * 8.0F + 4.0F);
      if (cell == glm::clamp(cell, 0, 7)) ++counts.at(cell.x + 8 * cell.y + 64 * cell.z);
    }
    const double mean = std::reduce(counts.begin(), counts.end()) / 512;
    const double squares =
        std::inner_product(counts.begin(), counts.end(), counts.begin(), 0.0) / 512;
    EXPECT_NEAR((squares - mean * mean) / mean, 1, 0.2) << speed << ", " << frequency;
  }
}

TEST_P(FlowForces, OfFastNoiseStillCarryParticlesAlongTheField) {
  params.speed = 1;
  params.octaves = 2;
  params.lifetime = 60;
  const auto start = states_after({});
  const auto end = states_after(fixed_step);
  std::vector<glm::vec3> middles(start.size());
  for (std::size_t i = 0; i < start.size(); ++i) middles[i] = (start[i] + end[i]) / 2.0F;
  double error = 0;
  for (std::size_t i = 0; const glm::vec3 velocity : velocities_at(middles)) {
    if (end[i].w > start[i].w)
      error += glm::distance(glm::vec3(end[i] - start[i]) * 60.0F, velocity);
    ++i;
  }
  EXPECT_LT(error / static_cast<double>(start.size()), 0.05 * params.speed);
}

}  // namespace
}  // namespace spindrift::test
