// One body's random numbers.
#pragma once

#include <cmath>
#include <glm/vec3.hpp>
#include <numbers>

#include "simulations/seed.h"

namespace spindrift {

class Random {
 public:
  Random(std::int64_t seed, std::int64_t number)
      : seeds_(seed, static_cast<std::uint32_t>(number)) {}

  // Above 0 and below 1.
  double uniform() { return seeds_.next_fraction() + 0x1p-33; }
  double angle() { return 2 * std::numbers::pi * uniform(); }

  double normal() {
    const double size = std::sqrt(-2 * std::log(uniform()));
    return size * std::cos(angle());
  }

  glm::dvec3 direction() {
    const double up = 2 * uniform() - 1;
    const double around = angle();
    const double level = std::sqrt(1 - up * up);
    return {level * std::cos(around), up, level * std::sin(around)};
  }

 private:
  Seeds seeds_;
};

}  // namespace spindrift
