// Runs the same work on a backend and on a reference, and measures how far the results differ.
#pragma once

#include <string>
#include <vector>

#include "simulations/simulation.h"

namespace spindrift {

// What results may differ by when a device does not fuse `fma`.
inline constexpr double unfused_tolerance = 1e-5;

// The same for a user's kernel, on any device: targets round numbers under 1e-30 differently.
inline constexpr double user_tolerance = 1e-3;

struct Check {
  std::string name;
  // Floats, or for light the share of the total that each block of the picture holds.
  std::vector<float> values;
  // Light's integers or a user's results, which `values` rounds.
  std::vector<std::uint64_t> bits{};
  double tolerance = unfused_tolerance;
  double stray_share = 0;  // How many values may differ by more, as they do at a function's steps.
};

void add_positions(Check& check, Simulation& simulation, Backend& backend);

struct Results {
  bool fused = false;
  std::vector<Check> checks;
};

struct Verdict {
  std::string name;
  bool identical = false;
  double largest_difference = 0;  // Strays aside.
  bool passed = false;
};

bool fuses_fma(Backend& backend);
Results run_checks(Backend& backend);

// Of each function that the kernel has.
Results run_checks(Backend& backend, const UserKernel& kernel);

// Where both fuse `fma`, only identical results pass.
std::vector<Verdict> compare(const Results& results, const Results& reference);

}  // namespace spindrift
