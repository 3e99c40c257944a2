// Gravity's forces, against a direct sum in double precision.

#include <rapidcheck.h>

#include <map>

#include "simulations/gravity/random.h"
#include "simulations/verify.h"
#include "support/backends.h"
#include "support/bodies.h"

namespace spindrift::test {
namespace {

GravityParams params_for(std::int64_t count, double accuracy = 0.01) {
  GravityParams params;
  params.start.count = count;
  params.softening = 0.001;
  params.accuracy = accuracy;
  return params;
}

// Each changes a body of a Plummer sphere.
using Change = void (*)(Body& body, std::int64_t number, Random& random);
const std::map<std::string, Change>& awkward_systems() {
  static const std::map<std::string, Change> all{
      {"sphere", [](Body&, std::int64_t, Random&) {}},
      {"disc", [](Body& body, std::int64_t, Random&) { body.position.y *= 0.002; }},
      {"line", [](Body& body, std::int64_t, Random&) { body.position *= glm::dvec3(1, 0.003, 0); }},
      {"shell",
       [](Body& body, std::int64_t, Random& random) { body.position = random.direction(); }},
      {"clumps",
       [](Body& body, std::int64_t number, Random&) {
         Random clump(1, number % 37);
         body.position *= std::pow(10, -1 - 2 * clump.uniform());
         body.position += clump.direction();
       }},
      {"unequal", [](Body& body, std::int64_t, Random& random) { body.mass /= random.uniform(); }},
      {"massless",
       [](Body& body, std::int64_t number, Random&) { body.mass *= number % 10 == 0 ? 1 : 0; }},
      {"coincident",
       [](Body& body, std::int64_t number, Random&) {
         if (number % 2 == 0) body.position = Random(1, number % 6).direction();
       }},
      {"outlier",
       [](Body& body, std::int64_t number, Random&) { body.position.x += number == 7 ? 1e8 : 0; }},
      {"distant", [](Body& body, std::int64_t, Random&) { body.position += 1e9; }},
  };
  return all;
}

std::vector<Body> system_named(const std::string& name, std::int64_t count) {
  const auto cpu = open_backend(BackendKind::cpu, {});
  std::vector bodies = gravity_on(*cpu, params_for(count))->store().read_bodies();
  for (std::int64_t number = 0; Body& body : bodies) {
    Random random(2, number);
    awkward_systems().at(name)(body, number++, random);
  }
  return bodies;
}

class GravityForces : public testing::Test {
 protected:
  std::unique_ptr<Backend> cpu = open_backend(BackendKind::cpu, {});
};

TEST_F(GravityForces, AreWithinTheAccuracyFromTheStartAndAfterSteps) {
  for (const auto& [name, change] : awkward_systems()) {
    for (const double accuracy : {0.01, 1e-4}) {
      GravityParams params = params_for(accuracy < 0.01 ? 5003 : 20'011, accuracy);
      params.step = 1e-4;
      const auto gravity = gravity_on(*cpu, params, system_named(name, params.start.count));
      EXPECT_LT(percentile(errors_of(*gravity, params), 99), accuracy) << name;
      gravity->advance(3 * fixed_step);
      EXPECT_LT(percentile(errors_of(*gravity, params), 99), accuracy) << name << ", later";
    }
  }
}

TEST_F(GravityForces, AreNotMuchBetterThanWasAskedFor) {
  const GravityParams params = params_for(50'000);
  const auto gravity = gravity_on(*cpu, params);
  const std::vector errors = errors_of(*gravity, params);
  EXPECT_LT(percentile(errors, 50), 0.003);
  EXPECT_GT(percentile(errors, 99), 0.004);
  EXPECT_NEAR(gravity->store().code().measured_error(), percentile(errors, 99), 0.003);
}

// A ball that falls flat needs a far tighter tolerance than it began with.
TEST_F(GravityForces, StayWithinTheAccuracyAsTheSystemChangesShape) {
  const GravityParams params = params_for(10'000);
  std::vector bodies = system_named("sphere", params.start.count);
  for (Body& body : bodies) body = {body.position, {0, -body.position.y, 0}, body.mass * 1e-4};
  const auto gravity = gravity_on(*cpu, params, bodies);
  std::vector<double> worst;
  for (int part = 0; part < 26; ++part) {
    gravity->advance(5 * fixed_step);
    worst.push_back(percentile(errors_of(*gravity, params), 99) / params.accuracy);
  }
  // As it becomes quite flat, the samples lag a little behind.
  EXPECT_THAT(std::span(worst).first(23), testing::Each(testing::Lt(1)));
  EXPECT_THAT(worst, testing::Each(testing::Lt(1.3)));
}

TEST_F(GravityForces, HoldInAnyUnitsAndAtAnyCount) {
  EXPECT_TRUE(rc::check([&] {
    const std::int64_t count =
        *rc::gen::oneOf(rc::gen::inRange(2, 70), rc::gen::inRange(2040, 2120));
    const double length = std::pow(10, *rc::gen::inRange(-10, 22));
    const double mass = std::pow(10, *rc::gen::inRange(-10, 42));
    GravityParams params = params_for(count);
    params.constant = length * length / mass;
    params.softening = *rc::gen::element(0.0, 0.01) * length;
    std::vector bodies = system_named("sphere", count);
    for (Body& body : bodies) body = {body.position * length, {}, body.mass * mass};
    const std::vector errors = errors_of(*gravity_on(*cpu, params, bodies), params);
    RC_ASSERT(percentile(errors, 99) <
              (std::cmp_less_equal(count, TreeCode::most_summed) ? 1e-5 : params.accuracy));
  }));
}

TEST_F(GravityForces, MoveAMadeStartAlikeWhateverTheConstant) {
  const auto positions_with = [&](int exponent) {
    GravityParams params = params_for(100);
    params.constant = std::exp2(2 * exponent);
    params.step *= std::exp2(-exponent);
    const auto gravity = gravity_on(*cpu, params);
    gravity->advance(20 * fixed_step);
    return vectors_of(*gravity, "position");
  };
  for (const int exponent : {-99, -3, 99})
    EXPECT_TRUE(positions_with(exponent) == positions_with(0)) << exponent;
}

TEST_F(GravityForces, AreZeroWhereAllBodiesCoincideOrNoneHasMass) {
  GravityParams params = params_for(2);
  params.softening = 0;
  for (const double mass : {1.0, 0.0}) {
    const auto gravity = gravity_on(*cpu, params, std::vector(30'000, Body{{1, 2, 3}, {}, mass}));
    gravity->advance(fixed_step);
    EXPECT_THAT(vectors_of(*gravity, "acceleration"), testing::Each(glm::vec3(0)));
    EXPECT_THAT(vectors_of(*gravity, "position"), testing::Each(glm::vec3(1, 2, 3)));
  }
}

TEST_F(GravityForces, StayFiniteWhateverTheStep) {
  for (const std::int64_t count : {100, 3000}) {
    GravityParams params = params_for(count);
    params.softening = 0;
    params.step = 1e60;
    const auto gravity = gravity_on(*cpu, params);
    gravity->advance(3 * fixed_step);
    for (const char* attribute : {"position", "velocity", "acceleration"}) {
      for (const glm::dvec3 each : vectors_of(*gravity, attribute))
        ASSERT_TRUE(std::isfinite(glm::length(each))) << attribute;
    }
  }
}

// So many have clusters, and the memory that is promised for a body.
TEST_F(GravityForces, HoldForMillionsOfBodies) {
  const GravityParams params = params_for((2 << 20) + 77, 0.03);
  const auto gravity = gravity_on(*cpu, params);
  const std::vector found = vectors_of(*gravity, "acceleration");
  EXPECT_LT(cpu->memory_in_use(), 200 * params.start.count);
  const std::vector bodies = gravity->store().read_bodies();
  int wrong = 0;
  for (std::size_t i = 0; i < bodies.size(); i += bodies.size() / 64) {
    const glm::dvec3 exact = exact_acceleration(bodies, bodies[i].position, params);
    wrong +=
        glm::distance(glm::dvec3(found[i]), exact) > params.accuracy * glm::length(exact) ? 1 : 0;
  }
  EXPECT_LE(wrong, 1);
}

using DeviceGravity = OnEachBackend;
TEST_AGAINST_THE_CPU(DeviceGravity);

// In a disc some lists overflow, and their bodies walk alone.
TEST_P(DeviceGravity, GivesTheSameBitsAsTheCpuAndCanTakeOverFromIt) {
  const auto cpu = open_backend(BackendKind::cpu, {});
  for (const auto& [name, accuracy] :
       {std::pair{"clumps", 0.01}, {"disc", 0.01}, {"disc", 0.008}, {"sphere", 1e-4}}) {
    GravityParams params = params_for(2, accuracy);
    params.step = 1e-4;
    const std::vector bodies = system_named(name, accuracy < 0.001 ? 12'001 : 6001);
    const auto reference = gravity_on(*cpu, params, bodies);
    const auto moved = gravity_on(*cpu, params, bodies);
    reference->advance(2 * fixed_step);
    moved->advance(fixed_step);
    moved->configure(*backend, params);
    moved->advance(fixed_step);
    EXPECT_LT(percentile(errors_of(*moved, params), 99), accuracy) << name;
    if (fuses_fma(*backend) && fuses_fma(*cpu)) {
      for (const char* attribute : {"acceleration", "velocity"})
        EXPECT_TRUE(vectors_of(*moved, attribute) == vectors_of(*reference, attribute)) << name;
    }
  }
}

}  // namespace
}  // namespace spindrift::test
