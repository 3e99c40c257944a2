// A benchmark's tables, and the same as plain text.

#include <algorithm>

#include "core/format.h"
#include "core/text.h"
#include "timing/comparison/results.h"
#include "timing/limit.h"

namespace spindrift {
namespace {

std::string ms_text(double ms) { return formatted("{:.{}f}", ms, ms < 10 ? 3 : 1); }

std::string table_text(const Cells& cells) {
  std::vector<std::size_t> widths(cells.front().size());
  for (const auto& row : cells) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : cells) {
    text += formatted("  {:<{}}", row.front(), widths.front());
    for (std::size_t i = 1; i < row.size(); ++i) text += formatted("  {:>{}}", row[i], widths[i]);
    text += '\n';
  }
  return text;
}

}  // namespace

std::vector<std::span<const Comparison>> BenchResults::sweeps() const {
  std::vector<std::span<const Comparison>> found;
  for (const Comparison& comparison : comparisons) {
    if (comparison.workload.swept.empty()) continue;
    if (found.empty() || found.back().front().workload.name != comparison.workload.name) {
      found.emplace_back(&comparison, 0);
    }
    found.back() = {found.back().data(), found.back().size() + 1};
  }
  return found;
}

Cells cells_of(const Comparison& comparison) {
  Cells cells{{"Backend", "Path", "Frame", "Spread", "Compute", "Transfer", "Drawing", "Limit",
               "Compile", "Warm-up", "Output"}};
  for (const Entry& entry : comparison.entries) {
    if (!entry.timed()) continue;
    const FrameTimes times = entry.typical();
    const std::optional<double> spread = entry.spread();
    cells.push_back({std::string(name_of(entry.backend.kind)),
                     std::string(name_of(entry.backend.transfer)), ms_text(times.frame_ms),
                     spread ? formatted("{:.1f}%", *spread * 100) : "-", ms_text(times.compute_ms),
                     ms_text(times.transfer_ms()), ms_text(times.render_ms),
                     std::string(Limit(times).name()), formatted("{:.0f}", entry.compile_ms),
                     formatted("{:.0f}", entry.warm_up_ms), std::string(name_of(entry.agreement))});
  }
  return cells;
}

Cells cells_of_sweep(std::span<const Comparison> steps) {
  Cells cells{{std::string(sides_of(steps.front().workload.swept).first)}};
  for (const Entry& entry : steps.front().entries) {
    cells.front().insert(cells.front().end(), {std::string(name_of(entry.backend.kind)), "Growth"});
  }
  const Comparison* before = nullptr;
  for (const Comparison& step : steps) {
    std::vector<std::string> row{std::string(sides_of(step.workload.swept).second)};
    for (std::size_t i = 0; i < step.entries.size(); ++i) {
      const Entry& entry = step.entries[i];
      const double ms = entry.typical().frame_ms;
      const bool grows = entry.timed() && before != nullptr && before->entries[i].timed();
      row.push_back(entry.timed() ? ms_text(ms) : "-");
      row.push_back(grows ? formatted("{:.2f}x", ms / before->entries[i].typical().frame_ms) : "-");
    }
    cells.push_back(std::move(row));
    before = &step;
  }
  return cells;
}

std::string comparison_text(const Comparison& comparison) {
  std::string text =
      formatted("{}: {}, in ms\n", printable(comparison.workload.title()), comparison.work());
  if (const Cells cells = cells_of(comparison); cells.size() > 1) text += table_text(cells);
  for (const Entry& entry : comparison.entries) {
    const std::string remark = entry.remark();
    if (!remark.empty())
      text += formatted("  {}: {}\n", name_of(entry.backend.kind), printable(remark));
  }
  for (const std::string& verdict : comparison.verdicts()) text += formatted("  {}\n", verdict);
  return text;
}

std::string sweep_text(std::span<const Comparison> steps) {
  return formatted("{}: how the frame grows, in ms\n{}", printable(steps.front().workload.name),
                   table_text(cells_of_sweep(steps)));
}

}  // namespace spindrift
