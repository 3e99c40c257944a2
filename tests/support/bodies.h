// Systems of bodies for tests, and what a sum in double precision says of them.
#pragma once

#include "simulations/gravity/gravity.h"

namespace spindrift::test {

// It has been configured.
inline std::unique_ptr<Gravity> gravity_on(Backend& backend, const GravityParams& params) {
  auto gravity = std::make_unique<Gravity>();
  gravity->configure(backend, params);
  return gravity;
}

inline std::unique_ptr<Gravity> gravity_on(Backend& backend, GravityParams params,
                                           std::vector<Body> bodies) {
  params.start.count = 2;
  auto gravity = gravity_on(backend, params);
  const std::int64_t count = std::ssize(bodies);
  gravity->begin(start_from(std::move(bodies), {{count}}, params.constant));
  return gravity;
}

inline std::vector<glm::vec3> vectors_of(Gravity& gravity, std::string_view attribute) {
  Backend& backend = gravity.store().backend();
  const auto packed = backend.allocate(gravity.items() * sizeof(glm::vec3));
  gravity.read(attribute, 0, *packed);
  return read_all<glm::vec3>(backend, *packed);
}

inline glm::dvec3 exact_acceleration(std::span<const Body> bodies, glm::dvec3 at,
                                     const GravityParams& params) {
  std::array<double, 3> sum{};
  for (const Body& body : bodies) {
    const double x = body.position.x - at.x;
    const double y = body.position.y - at.y;
    const double z = body.position.z - at.z;
    const double square = x * x + y * y + z * z + params.softening * params.softening;
    const double strength = square > 0 ? body.mass / (square * std::sqrt(square)) : 0;
    sum = {sum[0] + strength * x, sum[1] + strength * y, sum[2] + strength * z};
  }
  return params.constant * glm::dvec3(sum[0], sum[1], sum[2]);
}

// The relative errors of a small system's bodies, or of a thousand of a large one's, from the least
// up.
inline std::vector<double> errors_of(Gravity& gravity, const GravityParams& params) {
  const std::vector found = vectors_of(gravity, "acceleration");
  const std::vector bodies = gravity.store().read_bodies();
  std::vector<double> errors;
  const std::size_t stride = bodies.size() < 7000 ? 1 : bodies.size() / 1000 | 1;
  for (std::size_t i = 0; i < bodies.size(); i += stride) {
    const glm::dvec3 exact = exact_acceleration(bodies, bodies[i].position, params);
    errors.push_back(glm::distance(glm::dvec3(found[i]), exact) / glm::length(exact));
  }
  std::ranges::sort(errors);
  return errors;
}

inline double percentile(std::span<const double> sorted, std::size_t percent) {
  return sorted[sorted.size() * percent / 100];
}

}  // namespace spindrift::test
