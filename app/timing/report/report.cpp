#include "timing/report/report.h"

#include "core/format.h"

namespace spindrift {
namespace {

double share_of(double before, double after) { return before > 0 ? after / before - 1 : 0; }

Change change_of(Estimate before, Estimate after) {
  constexpr double student_95 = 2.26;  // For ten stretches.
  const double noise = student_95 * std::hypot(before.error, after.error);
  return {share_of(before.value, after.value), before.value > 0 ? noise / before.value : 0};
}

Difference difference_of(const Summary& before, const Summary& after) {
  const bool displayed = before.series().generated || after.series().generated;
  const auto frames_of = [&](const Summary& summary) -> const FrameStatistics& {
    return displayed && summary.displayed ? *summary.displayed : summary.frames;
  };
  const FrameStatistics& earlier = frames_of(before);
  const FrameStatistics& later = frames_of(after);
  Difference difference{&before,
                        &after,
                        change_of(earlier.mean_ms, later.mean_ms),
                        change_of(earlier.median_ms, later.median_ms),
                        share_of(earlier.p99_ms, later.p99_ms),
                        {},
                        !before.capture->at_start.empty() && !after.capture->at_start.empty(),
                        displayed};
  const Conditions now = after.capture->conditions_of(after.index);
  for (const auto& [key, value] : before.capture->conditions_of(before.index)) {
    const auto other = now.find(key);
    if (other != now.end() && other->second != value) {
      difference.settings.push_back(formatted("{}: {}, then {}", key, value, other->second));
    }
  }
  return difference;
}

std::string in_words(Change change) {
  return formatted("{:.1f}% {} ({} noise of {:.1f}%)", std::abs(change.share) * 100,
                   change.share > 0 ? "slower" : "faster",
                   change.within_noise() ? "within" : "beyond", change.noise * 100);
}

// A program keeps its name from one log to the next, but not its process or its swap chain.
std::string_view subject_of(const Summary& summary) {
  const std::string_view name = summary.series().name;
  return summary.series().has_stages() ? name : name.substr(0, name.rfind(" ("));
}

// The longest series of each subject.
std::map<std::string_view, const Summary*> subjects_in(const Capture& capture,
                                                       std::span<const Summary> summaries) {
  std::map<std::string_view, const Summary*> longest;
  for (const Summary& each : summaries) {
    if (each.capture != &capture) continue;
    const Summary*& held = longest[subject_of(each)];
    if (held == nullptr || each.frames.frames > held->frames.frames) held = &each;
  }
  return longest;
}

}  // namespace

bool Difference::is_slower_by(double share) const {
  const auto slower = [&](Change change) { return change.share > share && !change.within_noise(); };
  return slower(mean) || slower(median);
}

std::string Difference::verdict() const {
  constexpr std::size_t most_shown = 6;
  std::string text = formatted(
      "The median {}frame is {}, and the mean {}. p99 changes by {:+.1f}%.",
      of_displayed ? "displayed " : "", in_words(median), in_words(mean), p99_share * 100);
  if (!settings.empty()) {
    text += formatted(" The settings differ: {}{}.",
                      join(std::span(settings).first(std::min(settings.size(), most_shown)), "; "),
                      settings.size() > most_shown ? "; and more" : "");
  }
  return settings_known ? text : text + " Not all their settings are known.";
}

Report::Report(std::vector<Capture> captures) : captures_(std::move(captures)) {
  for (const Capture& capture : captures_) {
    for (std::size_t index = 0; const Series& series : capture.series) {
      std::vector<double> frame_ms = series.frame_ms;
      Summary summary{&capture, index++, FrameStatistics(frame_ms)};
      if (series.has_stages()) {
        std::ranges::transform(series.stages, summary.stage_medians.begin(), median<float>);
      }
      if (!series.displayed_ms.empty()) summary.displayed.emplace(frame_ms = series.displayed_ms);
      summaries_.push_back(summary);
    }
  }
  for (const Capture& later : this->captures().subspan(1)) compare(later);
}

// The longest series of the two, and any others that are of the same thing.
void Report::compare(const Capture& later) {
  const auto before = subjects_in(captures_.front(), summaries_);
  const auto after = subjects_in(later, summaries_);
  const auto longest = [](const auto& subjects) {
    return std::ranges::max_element(subjects, {},
                                    [](const auto& each) { return each.second->frames.frames; })
        ->second;
  };
  if (!before.contains(subject_of(*longest(after))) &&
      !after.contains(subject_of(*longest(before)))) {
    differences_.push_back(difference_of(*longest(before), *longest(after)));
  }
  std::vector<const Summary*> paired;
  for (const auto& [subject, summary] : after) {
    if (before.contains(subject)) paired.push_back(summary);
  }
  keep_longest(paired, most_pairs);
  for (const Summary* each : paired)
    differences_.push_back(difference_of(*before.at(subject_of(*each)), *each));
}

void keep_longest(std::vector<const Summary*>& summaries, std::size_t count) {
  std::ranges::stable_sort(summaries, std::greater(),
                           [](const Summary* each) { return each->frames.frames; });
  summaries.resize(std::min(summaries.size(), count));
}

std::array<std::string, figure_headings.size()> figures_of(const FrameStatistics& all) {
  const auto fps = [](double value) { return formatted("{:.1f}", value); };
  const auto ms = [](double value) { return formatted("{:.3f}", value); };
  return {std::to_string(all.frames), fps(all.average_fps),
          ms(all.median_ms.value),    ms(all.p99_ms),
          fps(all.low_1_percent_fps), fps(all.low_01_percent_fps),
          ms(all.worst_ms),           std::to_string(all.stutters)};
}

}  // namespace spindrift
