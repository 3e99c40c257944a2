// Orbits and equilibria whose behaviour is known.

#include <numbers>

#include "support/backends.h"
#include "support/bodies.h"

namespace spindrift::test {
namespace {

class GravityPhysics : public testing::Test {
 protected:
  std::vector<Body> after(double time, int steps, const std::vector<Body>& bodies) {
    params.step = time / steps;
    const auto gravity = gravity_on(*cpu, params, bodies);
    gravity->advance(steps * fixed_step);
    return gravity->store().read_bodies();
  }

  std::unique_ptr<Backend> cpu = open_backend(BackendKind::cpu, {});
  GravityParams params;
};

// The radii that hold a tenth, a half and four fifths of the bodies.
glm::dvec3 lagrangian_radii(std::span<const Body> bodies) {
  glm::dvec3 centre(0);
  for (const Body& body : bodies) centre += body.position / static_cast<double>(bodies.size());
  std::vector<double> radii;
  for (const Body& body : bodies) radii.push_back(glm::distance(body.position, centre));
  std::ranges::sort(radii);
  return {percentile(radii, 10), percentile(radii, 50), percentile(radii, 80)};
}

double virial_ratio(Gravity& gravity) {
  const BodyStore::Totals totals = gravity.store().totals();
  return -2 * totals.kinetic / totals.potential;
}

TEST_F(GravityPhysics, AStepIsAKickADriftAndAKickWithPlummersSoftening) {
  params.constant = 3;
  params.softening = 0.5;
  const std::vector bodies = after(0.1, 1, {{{0, 0, 0}, {}, 2}, {{1, 0, 0}, {0, 1, 0}, 0}});
  const auto pull = [](glm::dvec3 at) {
    return -6.0 * at / std::pow(glm::dot(at, at) + 0.25, 1.5);
  };
  const glm::dvec3 midway = glm::dvec3(0, 1, 0) + 0.05 * pull({1, 0, 0});
  const glm::dvec3 position = glm::dvec3(1, 0, 0) + 0.1 * midway;
  EXPECT_LT(glm::distance(bodies[1].position, position), 1e-6);
  EXPECT_LT(glm::distance(bodies[1].velocity, midway + 0.05 * pull(position)), 1e-6);
}

// The Earth's, in metres, kilograms and seconds, made eccentric.
TEST_F(GravityPhysics, AKeplerOrbitHasItsPeriod) {
  params.constant = 6.674e-11;
  params.softening = 0;
  constexpr double axis = 1.496e11;
  constexpr double sun = 1.989e30;
  const double speed = std::sqrt(params.constant * sun / axis);
  const std::vector<Body> start{{{}, {}, sun},
                                {{1.5 * axis, 0, 0}, {0, speed / std::sqrt(3), 0}, 1}};
  const double period = 2 * std::numbers::pi * axis / speed;
  EXPECT_LT(glm::distance(after(period, 4000, start)[1].position, start[1].position), 1e-4 * axis);
  EXPECT_NEAR(after(period / 2, 2000, start)[1].position.x, -axis / 2, 1e-4 * axis);
}

// Chenciner and Montgomery's, with Simó's values.
TEST_F(GravityPhysics, TheFigureEightCloses) {
  params.softening = 0;
  const glm::dvec3 place(0.97000436, -0.24308753, 0);
  const glm::dvec3 velocity(-0.93240737, -0.86473146, 0);
  const std::vector<Body> start{
      {place, -velocity / 2.0, 1}, {-place, -velocity / 2.0, 1}, {{}, velocity, 1}};
  constexpr double period = 6.32591398;
  const std::vector round = after(period, 3000, start);
  const std::vector third = after(period / 3, 1000, start);
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_LT(glm::distance(round[i].position, start[i].position), 1e-4);
    EXPECT_LT(glm::distance(third[i].position, start[(i + 2) % 3].position), 1e-4);
  }
}

TEST_F(GravityPhysics, APlummerSphereKeepsItsShapeAndItsEnergyForTenCrossingTimes) {
  params.start.count = 4096;
  const auto gravity = gravity_on(*cpu, params);
  const glm::dvec3 radii = lagrangian_radii(gravity->store().read_bodies());
  EXPECT_NEAR(radii.y, 0.769, 0.01);
  const BodyStore::Totals first = gravity->store().totals();
  EXPECT_NEAR(first.kinetic + first.potential, -0.25, 0.01);
  gravity->measure();
  for (int crossing = 0; crossing < 10; ++crossing) {
    gravity->advance(std::lround(2 * std::numbers::sqrt2 / params.step) * fixed_step);
    gravity->measure();
    EXPECT_LT(std::abs(gravity->gauges()[0].latest()), 1e-3) << crossing;
    EXPECT_LT(gravity->gauges()[1].latest(), 3e-3) << crossing;
    EXPECT_NEAR(virial_ratio(*gravity), 1, 0.06) << crossing;
  }
  const glm::dvec3 growth = lagrangian_radii(gravity->store().read_bodies()) / radii;
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(growth[i], 1, 0.12) << i;
}

TEST_F(GravityPhysics, AGalaxyKeepsItsPartsForATurn) {
  params.start = {.kind = StartKind::galaxy, .count = 16 << 10};
  const auto gravity = gravity_on(*cpu, params);
  // A quarter of the bodies are the halo's, and a fifth of the rest the bulge's.
  const auto sizes = [&] {
    const std::vector all = gravity->store().read_bodies();
    const std::span bodies(all);
    const std::size_t each = all.size() / 20;
    return glm::dvec3(lagrangian_radii(bodies.first(5 * each)).y,
                      lagrangian_radii(bodies.subspan(5 * each, 3 * each)).y,
                      lagrangian_radii(bodies.last(12 * each)).y);
  };
  const glm::dvec3 before = sizes();
  EXPECT_NEAR(virial_ratio(*gravity), 1, 0.05);
  // So few bodies heat one another, and the bulge soonest. It is crossed many times in one turn.
  gravity->advance(50 * fixed_step);
  EXPECT_NEAR(sizes().y / before.y, 1, 0.08);
  gravity->advance(300 * fixed_step);
  EXPECT_NEAR(sizes().x / before.x, 1, 0.04);
  EXPECT_NEAR(sizes().z / before.z, 1, 0.04);
  EXPECT_NEAR(virial_ratio(*gravity), 1, 0.05);
}

TEST_F(GravityPhysics, TwoGalaxiesStartOnTheOrbitThatIsAskedFor) {
  params.start = {.kind = StartKind::collision, .count = 60'000};
  params.start.galaxy = {.halo = 0, .bulge = 0};
  params.start.orbit = {.ratio = 0.5, .pericentre = 1.2, .eccentricity = 0.7, .separation = 4};
  const std::vector bodies = gravity_on(*cpu, params)->store().read_bodies();
  Body relative;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const double share = i < 40'000 ? -1 / 40e3 : 1 / 20e3;
    relative.position += share * bodies[i].position;
    relative.velocity += share * bodies[i].velocity;
  }
  const glm::dvec3 momentum = glm::cross(relative.position, relative.velocity);
  const double eccentricity =
      glm::length(glm::cross(relative.velocity, momentum) - glm::normalize(relative.position));
  EXPECT_NEAR(glm::length(relative.position), 4, 0.02);
  EXPECT_LT(glm::dot(relative.position, relative.velocity), 0);
  EXPECT_NEAR(eccentricity, 0.7, 0.03);
  EXPECT_NEAR(glm::dot(momentum, momentum) / (1 + eccentricity), 1.2, 0.06);
}

TEST_F(GravityPhysics, AColdBallShrinksAsFreeFallDoes) {
  params.start = {.kind = StartKind::collapse, .count = 8192, .virial_ratio = 0};
  const auto gravity = gravity_on(*cpu, params);
  const double before = lagrangian_radii(gravity->store().read_bodies()).y;
  const double to_half = (std::numbers::pi / 2 + 1) * std::pow(1.5 / 2, 1.5);
  gravity->advance(std::lround(to_half / params.step) * fixed_step);
  EXPECT_NEAR(lagrangian_radii(gravity->store().read_bodies()).y / before, 0.5, 0.02);
}

TEST_F(GravityPhysics, TheWebIsJustBoundAndExpandsAsAFlatUniverse) {
  params.start = {.kind = StartKind::web, .count = 8192};
  params.step = 0.002;
  const auto gravity = gravity_on(*cpu, params);
  EXPECT_NEAR(virial_ratio(*gravity), 2, 0.05);
  const double before = lagrangian_radii(gravity->store().read_bodies()).y;
  const double age = std::sqrt(2 * std::pow(0.25, 3)) / 3;
  gravity->advance(std::lround(7 * age / params.step) * fixed_step);
  EXPECT_NEAR(lagrangian_radii(gravity->store().read_bodies()).y / before, 4, 0.2);
}

TEST_F(GravityPhysics, SlidersChangeTheForcesAndKeepTheBodies) {
  params.start.count = 3000;
  const auto gravity = gravity_on(*cpu, params);
  gravity->advance(5 * fixed_step);
  const std::vector velocities = vectors_of(*gravity, "velocity");
  params.constant = 2;
  params.softening = 0.2;
  params.start.galaxy.halo = 0.1;
  gravity->configure(*cpu, params);
  EXPECT_LT(percentile(errors_of(*gravity, params), 99), params.accuracy);
  EXPECT_TRUE(vectors_of(*gravity, "velocity") == velocities);
}

}  // namespace
}  // namespace spindrift::test
