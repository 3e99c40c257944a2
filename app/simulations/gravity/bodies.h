// Bodies as the host sees them, in the user's own units.
#pragma once

#include <functional>
#include <glm/glm.hpp>
#include <optional>
#include <span>
#include <vector>

#include "simulations/simulation.h"

namespace spindrift {

inline constexpr std::int64_t most_bodies = 64 << 20;

struct Body {
  glm::dvec3 position{0}, velocity{0};
  double mass = 0;
};

// A run of bodies that belong together, such as a galaxy's disc.
struct Component {
  std::int64_t end = 0;  // The number after its last body's.
  Family family = Family::stars;
  // Of its first body and its last. A crowded centre is drawn fainter, so that it does not burn
  // out.
  glm::vec2 shades{0, 1}, opacities{1};
};

// What makes a device's floats the user's values. The scales are powers of two, so they lose no
// bits. Where the system is far from the origin or moving fast, the device's frame goes with it.
struct Units {
  double length = 1, speed = 1, mass = 1;
  glm::dvec3 origin{0}, velocity{0};
};

// A unit that floats convert to without rounding.
double power_of_two_near(double value);

// Where most of a system is.
struct Bulk {
  glm::dvec3 centre{0};
  double radius = 1;
};

// How a run begins.
struct Start {
  std::int64_t count = 0;
  // Gives the bodies from number `first` on.
  std::function<void(std::int64_t first, std::span<Body> bodies)> fill;
  std::vector<Component> components;
  Units units{};
  Bulk bulk{};
  double age = 0;  // If it expands as a flat universe does, the time since that began.
};

// A `fill` that calls `body(number)` for each, on all processors.
decltype(Start::fill) each_in_parallel(std::function<Body(std::int64_t)> body);

// What is wrong with it, if anything.
std::optional<std::string> fault_in(const Body& body);

// Finds units and a bulk that suit these bodies, and an outlier moves neither. `constant` is that
// of gravity. Throws InputError if floats cannot hold them in any units.
Start start_from(std::vector<Body> bodies, std::vector<Component> components, double constant);

}  // namespace spindrift
