#include "timing/comparison/comparison.h"

#include <algorithm>

#include "core/format.h"
#include "core/text.h"
#include "simulations/catalog.h"
#include "timing/statistics.h"

namespace spindrift {
namespace {

using Timed = double FrameTimes::*;

// Fastest first.
std::vector<const Entry*> ranked(const Comparison& comparison, Timed stage) {
  std::vector<const Entry*> timed;
  for (const Entry& entry : comparison.entries) {
    if (entry.timed()) timed.push_back(&entry);
  }
  std::ranges::stable_sort(timed, {}, [&](const Entry* entry) { return entry->typical().*stage; });
  return timed;
}

// A lead counts only if it held in every round.
std::string lead_in(const Comparison& comparison, Timed stage, std::string_view what,
                    BackendNamer name) {
  const std::vector<const Entry*> order = ranked(comparison, stage);
  const Entry& first = *order.at(0);
  const Entry& second = *order.at(1);
  if (first.range_of(stage).second >= second.range_of(stage).first) {
    return formatted("{} and {} have the fastest {}, within their spread.",
                     name(first.backend.kind), name(second.backend.kind), what);
  }
  const bool repeated = first.spread() && second.spread();
  return formatted("{} has the fastest {}, {:.2f}x as fast as {}{}.", name(first.backend.kind),
                   what, second.typical().*stage / first.typical().*stage,
                   name(second.backend.kind), repeated ? "" : " in one round");
}

}  // namespace

std::string_view name_of(Agreement agreement) {
  constexpr std::array names{"reference", "identical", "close", "different", "unchecked"};
  return names.at(static_cast<std::size_t>(agreement));
}

FrameTimes Entry::typical() const { return median_times(rounds); }

std::pair<double, double> Entry::range_of(Timed stage) const {
  const auto [least, most] = std::ranges::minmax(rounds, {}, stage);
  return {least.*stage, most.*stage};
}

std::optional<double> Entry::spread() const {
  if (rounds.size() < 2) return std::nullopt;
  const auto [least, most] = range_of(&FrameTimes::frame_ms);
  return (most - least) / 2 / typical().frame_ms;
}

std::string Entry::remark() const {
  if (!failure.empty()) return failure;
  std::vector<std::string> remarks;
  if (cut_short)
    remarks.push_back(formatted("cut short after {} frame{}", frames, frames == 1 ? "" : "s"));
  if (agreement == Agreement::unchecked) remarks.emplace_back("not checked against the CPU");
  return join(remarks, "; ");
}

const Entry* Comparison::fastest(Timed stage) const {
  const std::vector<const Entry*> order = ranked(*this, stage);
  return order.empty() ? nullptr : order.front();
}

std::vector<std::string> Comparison::verdicts(BackendNamer name) const {
  if (std::ranges::count_if(entries, &Entry::timed) < 2) return {};
  return {lead_in(*this, &FrameTimes::frame_ms, "frames", name),
          lead_in(*this, &FrameTimes::compute_ms, "kernels", name)};
}

std::string Comparison::work() const {
  std::string picture = formatted("at {}x{}", size.x, size.y);
  if (items == 0) return picture;
  const SimulationType& type = type_of(workload.settings);
  return formatted("{} {} {}{}", rounded_count(items), type.item_name, picture,
                   type.reuses_results ? ", all computed afresh in each frame" : "");
}

double Comparison::full_bar_ms() const {
  const std::vector<const Entry*> order = ranked(*this, &FrameTimes::frame_ms);
  if (order.empty()) return 1;
  const double fastest_ms = order.front()->typical().frame_ms;
  double full_ms = fastest_ms;
  for (const Entry* entry : order) {
    const double ms = entry->typical().frame_ms;
    if (ms > 8 * fastest_ms) return std::max(1.2 * full_ms, 4 * fastest_ms);
    full_ms = ms;
  }
  return full_ms;
}

}  // namespace spindrift
