// A benchmark's contests, and the forms that they are written in.
#pragma once

#include "benchmark/benchmark.h"

namespace spindrift {

struct BenchResults {
  Rules rules;
  std::vector<Entry> unavailable;
  std::vector<Contest> contests{};  // The steps of a sweep follow one another.

  // The contests of each scene that was swept.
  [[nodiscard]] std::vector<std::span<const Contest>> sweeps() const;
};

// The cells of a table, the first row being its headings.
using Cells = std::vector<std::vector<std::string>>;
// The backends that were timed, with their figures.
Cells cells_of(const Contest& contest);
// Each backend's frame time at each step, and its growth from the step before.
Cells cells_of_sweep(std::span<const Contest> steps);

std::string contest_text(const Contest& contest);
std::string sweep_text(std::span<const Contest> steps);
std::string bench_json(const BenchResults& results);
std::string bench_html(const BenchResults& results);

}  // namespace spindrift
