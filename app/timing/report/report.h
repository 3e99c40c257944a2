// The statistics of some captures, and how the later ones differ from the first.
#pragma once

#include <cmath>
#include <optional>

#include "core/handle.h"
#include "timing/report/capture.h"
#include "timing/statistics.h"

namespace spindrift {

// It refers to the captures that it was made from.
struct Summary {
  const Capture* capture;
  std::size_t index;
  FrameStatistics frames;
  std::array<double, stage_columns.size()> stage_medians{};
  std::optional<FrameStatistics> displayed{};

  [[nodiscard]] const Series& series() const { return capture->series.at(index); }
};

// Leaves them longest first.
void keep_longest(std::vector<const Summary*>& summaries, std::size_t count);

// A share of the earlier figure: 0.05 is 5% slower.
struct Change {
  double share = 0;
  double noise = 0;  // How large a share could be chance.

  [[nodiscard]] bool within_noise() const { return std::abs(share) <= noise; }
};

struct Difference {
  const Summary *before, *after;
  Change mean, median;
  double p99_share = 0;
  std::vector<std::string> settings;  // Those that differ, as "key: one, then another".
  bool settings_known = false;
  bool of_displayed = false;  // Whether it compares displayed frames, and not presented ones.

  // Whether the mean or the median frame takes more than `share` longer, beyond noise.
  [[nodiscard]] bool is_slower_by(double share) const;
  // In a sentence or two.
  [[nodiscard]] std::string verdict() const;
};

class Report : NonMovable {
 public:
  static constexpr std::size_t most_captures = 64;
  static constexpr std::size_t most_pairs = 100;  // For each later capture.

  explicit Report(std::vector<Capture> captures);

  [[nodiscard]] std::span<const Capture> captures() const { return captures_; }
  // Capture by capture, in the order of their series.
  [[nodiscard]] std::span<const Summary> summaries() const { return summaries_; }
  [[nodiscard]] std::span<const Difference> differences() const { return differences_; }

 private:
  void compare(const Capture& later);

  std::vector<Capture> captures_;
  std::vector<Summary> summaries_;
  std::vector<Difference> differences_;
};

// A series's figures under their headings, as both the text and the page show them.
inline constexpr std::array<std::string_view, 8> figure_headings{
    "Frames", "Average fps", "Median ms", "p99 ms", "1% low", "0.1% low", "Worst ms", "Stutters"};
std::array<std::string, figure_headings.size()> figures_of(const FrameStatistics& all);

}  // namespace spindrift
