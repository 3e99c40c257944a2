// A benchmark's comparisons, and the forms that they are written in.
#pragma once

#include "timing/comparison/runner.h"

namespace spindrift {

struct BenchResults {
  Rules rules;
  std::vector<Entry> unavailable;
  std::vector<Comparison> comparisons{};  // The steps of a sweep follow one another.

  // The comparisons of each scene that was swept.
  [[nodiscard]] std::vector<std::span<const Comparison>> sweeps() const;
};

// The cells of a table, the first row being its headings.
using Cells = std::vector<std::vector<std::string>>;
// The backends that were timed, with their figures.
Cells cells_of(const Comparison& comparison);
// Each backend's frame time at each step, and its growth from the step before.
Cells cells_of_sweep(std::span<const Comparison> steps);

std::string comparison_text(const Comparison& comparison);
std::string sweep_text(std::span<const Comparison> steps);
std::string bench_json(const BenchResults& results);
std::string bench_html(const BenchResults& results);

}  // namespace spindrift
