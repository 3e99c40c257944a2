// What a run of frame times comes to. docs/reports.md defines each figure.
#pragma once

#include <algorithm>
#include <concepts>
#include <span>
#include <vector>

#include "timing/frame_sample.h"

namespace spindrift {

// Interpolates linearly between the two nearest values. There must be at least one; it reorders
// them.
template <class Number>
double quantile(std::span<Number> values, double share) {
  const double rank = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::nth_element(values.begin(), below, values.end());
  const double next =
      below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
  return *below + (next - *below) * (rank - static_cast<double>(below - values.begin()));
}

template <class Number>
double median(std::vector<Number> values) {
  return quantile(std::span(values), 0.5);
}

// Of each stage on its own; zeros if there are no frames. `times_of(stage)` lends that stage's time
// in every frame, to be reordered.
template <std::invocable<double FrameTimes::*> TimesOf>
FrameTimes median_times(TimesOf times_of) {
  FrameTimes medians;
  for (const FrameColumn& column : frame_columns) {
    const std::span<double> times = times_of(column.ms);
    if (!times.empty()) medians.*column.ms = quantile(times, 0.5);
  }
  return medians;
}

FrameTimes median_times(std::span<const FrameTimes> frames);

// A figure, and its standard error.
struct Estimate {
  double value = 0, error = 0;
};

struct FrameStatistics {
  // Of one frame or more, in the order they ran. It reorders them.
  explicit FrameStatistics(std::span<double> frame_ms);

  std::size_t frames = 0, stutters = 0;
  Estimate mean_ms, median_ms;
  double p99_ms = 0, worst_ms = 0;
  double average_fps = 0, low_1_percent_fps = 0, low_01_percent_fps = 0;
};

}  // namespace spindrift
