#include "simulations/gravity/starts.h"

#include <glm/gtc/quaternion.hpp>
#include <utility>

#include "simulations/gravity/body_files.h"
#include "simulations/gravity/cosmic_web.h"
#include "simulations/gravity/galaxy.h"

namespace spindrift {
namespace {

// For number `number` of `count`, a share that is its own part of 0 to 1.
double stratified(std::int64_t number, std::int64_t count, Random& random) {
  return (static_cast<double>(number) + random.uniform()) / static_cast<double>(count);
}

// As Aarseth, Hénon and Wielen make it, in the units where its energy is -1/4.
Start plummer_sphere(const StartParams& params) {
  const auto body = [params](std::int64_t number) {
    constexpr double scale = 3 * std::numbers::pi / 16;
    Random random(params.seed, number);
    const double inside = 0.999 * stratified(number, params.count, random);
    const double radius = scale / std::sqrt(std::pow(inside, -2.0 / 3) - 1);
    double share = random.uniform();  // Of the speed of escape.
    while (0.1 * random.uniform() > share * share * std::pow(1 - share * share, 3.5))
      share = random.uniform();
    const double speed = share * std::sqrt(2 / std::hypot(radius, scale));
    return Body{radius * random.direction(), speed * random.direction(),
                1 / static_cast<double>(params.count)};
  };
  return {
      params.count, each_in_parallel(body), {{params.count, Family::stars, {1, 0.1}, {0.3, 1}}}};
}

Start cold_collapse(const StartParams& params) {
  const auto body = [params](std::int64_t number) {
    constexpr double radius = 1.5;
    constexpr double binding = 0.6 / radius;
    Random random(params.seed, number);
    const double distance = radius * std::cbrt(stratified(number, params.count, random));
    return Body{distance * random.direction(),
                std::sqrt(params.virial_ratio * binding / 3) *
                    glm::dvec3{random.normal(), random.normal(), random.normal()},
                1 / static_cast<double>(params.count)};
  };
  return {params.count, each_in_parallel(body), {{params.count, Family::stars, {1, 0.1}}}};
}

// A galaxy as a whole.
struct Stance {
  Body centre{.mass = 1};
  glm::dquat tilt{1, 0, 0, 0};
};

// Two masses that come to 1, on their way in to the pericentre, around the y axis.
std::vector<Stance> orbiting_pair(const OrbitParams& orbit) {
  const double e = orbit.eccentricity;
  const double latus = orbit.pericentre * (1 + e);
  const double cosine = e > 0 ? std::clamp((latus / orbit.separation - 1) / e, -1.0, 1.0) : 1;
  const double sine = -std::sqrt(1 - cosine * cosine);
  const glm::dvec3 apart = latus / (1 + e * cosine) * glm::dvec3(cosine, 0, -sine);
  const glm::dvec3 closing = glm::dvec3(-sine, 0, -e - cosine) / std::sqrt(latus);
  const auto placed = [&](double mass, double share, glm::dvec2 tilt) {
    return Stance{{share * apart, share * closing, mass},
                  glm::angleAxis(glm::radians(tilt.y), glm::dvec3(0, 1, 0)) *
                      glm::angleAxis(glm::radians(tilt.x), glm::dvec3(1, 0, 0))};
  };
  const double first = 1 / (1 + orbit.ratio);
  return {placed(first, first - 1, orbit.first_tilt), placed(1 - first, first, orbit.second_tilt)};
}

// The dark bodies come first, as in a tipsy file. They are few and heavy, since they are not seen.
Start galaxies(const StartParams& params, double softening, const std::vector<Stance>& placements) {
  using enum Galaxy::Part;
  struct Run {
    Galaxy::Part part;
    Stance placement;
    std::int64_t first, count;
  };
  const Galaxy galaxy(params.galaxy, softening / std::sqrt(placements.front().centre.mass));
  const double dark = params.galaxy.halo / 3;
  std::vector<Run> runs;
  std::vector<Component> components;
  double share = 0;
  for (const Galaxy::Part part : {halo, bulge, disc}) {
    for (const Stance& placement : placements) {
      share += placement.centre.mass *
               (part == halo ? dark : (1 - dark) * galaxy.mass_of(part) / (1 - params.galaxy.halo));
      const std::int64_t first = components.empty() ? 0 : components.back().end;
      const std::int64_t end = std::llround(share * static_cast<double>(params.count));
      constexpr std::array<glm::vec2, 3> shades{{{0.1, 0}, {1, 0.9}, {0.85, 0.15}}};
      constexpr std::array<glm::vec2, 3> opacities{{{2, 2}, {0.1, 0.3}, {0.12, 1}}};
      const std::size_t index = std::to_underlying(part);
      runs.push_back({part, placement, first, end - first});
      components.push_back({end, part == halo ? Family::dark : Family::stars, shades.at(index),
                            opacities.at(index)});
    }
  }
  const auto body = [galaxy, runs, seed = params.seed](std::int64_t number) {
    const Run& run = *std::ranges::find_if(
        runs, [&](const Run& each) { return number < each.first + each.count; });
    Random random(seed, number);
    const Body own =
        galaxy.body(run.part, stratified(number - run.first, run.count, random), random);
    // A lighter galaxy is smaller, and as dense across its disc.
    const auto& [centre, tilt] = run.placement;
    const double size = std::sqrt(centre.mass);
    return Body{centre.position + tilt * own.position * size,
                centre.velocity + tilt * own.velocity * std::sqrt(size),
                centre.mass * galaxy.mass_of(run.part) / static_cast<double>(run.count)};
  };
  return {params.count, each_in_parallel(body), std::move(components)};
}

Start made_start(const StartParams& params, double softening, Backend& backend) {
  switch (params.kind) {
    case StartKind::plummer: return plummer_sphere(params);
    case StartKind::galaxy: return galaxies(params, softening, {{}});
    case StartKind::collision: return galaxies(params, softening, orbiting_pair(params.orbit));
    case StartKind::collapse: return cold_collapse(params);
    case StartKind::web: return cosmic_web(params, backend);
  }
  std::unreachable();
}

}  // namespace

Start start_of(const GravityParams& params, Backend& backend) {
  const double constant = params.constant;
  if (!params.start.file.empty()) {
    BodyFile file = read_bodies(params.start.file);
    return start_from(std::move(file.bodies), std::move(file.components), constant);
  }
  Start start = made_start(params.start, params.softening, backend);
  const double faster = std::sqrt(constant);
  start.units.speed = power_of_two_near(faster);
  start.age = constant > 0 ? start.age / faster : 0;
  start.fill = [fill = std::move(start.fill), faster](std::int64_t first, std::span<Body> bodies) {
    fill(first, bodies);
    for (Body& body : bodies) body.velocity *= faster;
  };
  return start;
}

}  // namespace spindrift
