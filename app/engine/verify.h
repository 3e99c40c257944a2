// Runs the same work on a backend and on a reference, and measures how far the results differ.
#pragma once

#include <string>
#include <vector>

#include "compute/backend.h"

namespace spindrift {

// What results may differ by when a device does not fuse `fma`.
inline constexpr double unfused_tolerance = 1e-5;

struct Check {
  std::string name;
  // Floats, or for light the share of the total that each block of the picture holds.
  std::vector<float> values;
  // Light's integers, which `values` rounds.
  std::vector<std::uint64_t> bits{};
  double tolerance = unfused_tolerance;
};

struct Results {
  bool fused = false;
  std::vector<Check> checks;
};

struct Comparison {
  std::string name;
  bool identical = false;
  double largest_difference = 0;
  bool passed = false;
};

bool fuses_fma(Backend& backend);
Results run_checks(Backend& backend);

// Where both fuse `fma`, only identical results pass.
std::vector<Comparison> compare(const Results& results, const Results& reference);

}  // namespace spindrift
