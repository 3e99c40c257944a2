#include "simulations/gravity/bodies.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"

namespace spindrift {
namespace {

// In radii of the bulk. The fourth power of a distance must fit in a float.
constexpr double farthest_body = 1e9;
constexpr double largest_value = 1e100;

// Of an even sample.
template <class Measure>
double quantile(std::span<const Body> bodies, double share, const Measure& measure) {
  std::vector<double> values;
  for (std::size_t i = 0; i < bodies.size(); i += bodies.size() / 4099 + 1)
    values.push_back(measure(bodies[i]));
  const auto nth = values.begin() + std::llround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, nth);
  return *nth;
}

// The median, and the distance from it that four in five are within. Zero if all are the same.
Bulk bulk_of(std::span<const Body> bodies, glm::dvec3 Body::* member) {
  Bulk bulk;
  for (int axis = 0; axis < 3; ++axis) {
    const auto along = [&](const Body& body) { return (body.*member)[axis]; };
    bulk.centre[axis] = (quantile(bodies, 0.499, along) + quantile(bodies, 0.501, along)) / 2;
  }
  const auto distance = [&](const Body& body) { return glm::distance(body.*member, bulk.centre); };
  bulk.radius = quantile(bodies, 0.8, distance);
  if (bulk.radius == 0) {
    for (const Body& body : bodies) bulk.radius = std::max(bulk.radius, distance(body));
  }
  return bulk;
}

// A system that is about at the origin stays there, so that its floats come back as they were.
glm::dvec3 centre_if_far(const Bulk& bulk) {
  return glm::length(bulk.centre) > 4 * bulk.radius ? bulk.centre : glm::dvec3(0);
}

}  // namespace

double power_of_two_near(double value) { return value > 0 ? std::exp2(std::ilogb(value)) : 1; }

decltype(Start::fill) each_in_parallel(std::function<Body(std::int64_t)> body) {
  return [body = std::move(body)](std::int64_t first, std::span<Body> bodies) {
    tbb::parallel_for(std::int64_t{0}, std::ssize(bodies),
                      [&](std::int64_t i) { bodies[i] = body(first + i); });
  };
}

std::optional<std::string> fault_in(const Body& body) {
  const auto& [position, velocity, mass] = body;
  for (const double value :
       {position.x, position.y, position.z, velocity.x, velocity.y, velocity.z, mass}) {
    if (!std::isfinite(value)) return formatted("{} is not a finite number", value);
    if (std::abs(value) > largest_value) return formatted("{} is beyond {}", value, largest_value);
  }
  if (mass < 0) return formatted("its mass is {}, which is negative", mass);
  return std::nullopt;
}

Start start_from(std::vector<Body> bodies, std::vector<Component> components, double constant) {
  Start start{.count = std::ssize(bodies), .fill{}, .components = std::move(components)};
  start.bulk = bulk_of(bodies, &Body::position);
  const Bulk speeds = bulk_of(bodies, &Body::velocity);
  Units& units = start.units;
  units.origin = centre_if_far(start.bulk);
  units.velocity = centre_if_far(speeds);
  if (start.bulk.radius == 0) start.bulk.radius = 1;

  double mass = 0;
  for (std::size_t number = 0; const Body& body : bodies) {
    if (glm::distance(body.position, start.bulk.centre) > farthest_body * start.bulk.radius) {
      throw InputError("body {} is over a billion times as far out as most of the others", number);
    }
    mass += body.mass;
    ++number;
  }
  units.length = power_of_two_near(start.bulk.radius);
  units.mass = power_of_two_near(mass);
  units.speed = power_of_two_near(speeds.radius + std::sqrt(constant * mass / units.length));
  start.fill = [all = std::move(bodies)](std::int64_t first, std::span<Body> part) {
    std::ranges::copy_n(all.begin() + first, std::ssize(part), part.begin());
  };
  return start;
}

}  // namespace spindrift
