#include "timing/statistics.h"

#include <array>
#include <cmath>
#include <numeric>

namespace spindrift {
namespace {

double mean_of(std::span<double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double median_of(std::span<double> values) { return quantile(values, 0.5); }

double fps_of(double ms) { return ms > 0 ? 1000 / ms : 0; }

// Neighbouring frames are alike, so the error comes from how ten stretches of the run differ.
double standard_error(std::span<double> values, double (*figure)(std::span<double>)) {
  std::array<double, 10> stretches{};
  const std::size_t count = std::min(values.size(), stretches.size());
  const std::span figures = std::span(stretches).first(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = i * values.size() / count;
    figures[i] = figure(values.subspan(first, (i + 1) * values.size() / count - first));
  }
  const double mean = mean_of(figures);
  double squares = 0;
  for (const double each : figures) squares += (each - mean) * (each - mean);
  // One frame says nothing of the next.
  return count > 1 ? std::sqrt(squares / static_cast<double>(count * (count - 1))) : mean;
}

// Of the slowest one frame in `one_in`.
double low_fps(std::span<double> values, std::size_t one_in) {
  const std::span<double> slowest = values.last((values.size() + one_in - 1) / one_in);
  std::nth_element(values.begin(), slowest.begin(), values.end());
  return fps_of(mean_of(slowest));
}

}  // namespace

FrameTimes median_times(std::span<const FrameTimes> frames) {
  std::vector<double> values(frames.size());
  return median_times([&](double FrameTimes::* stage) {
    std::ranges::transform(frames, values.begin(), stage);
    return std::span(values);
  });
}

FrameStatistics::FrameStatistics(std::span<double> frame_ms) : frames(frame_ms.size()) {
  mean_ms = {mean_of(frame_ms), standard_error(frame_ms, mean_of)};
  // Before the whole is reordered.
  median_ms.error = standard_error(frame_ms, median_of);
  median_ms.value = median_of(frame_ms);
  p99_ms = quantile(frame_ms, 0.99);
  worst_ms = std::ranges::max(frame_ms);
  average_fps = fps_of(mean_ms.value);
  low_1_percent_fps = low_fps(frame_ms, 100);
  low_01_percent_fps = low_fps(frame_ms, 1000);
  stutters = std::ranges::count_if(frame_ms, [&](double ms) { return ms > 2 * median_ms.value; });
}

}  // namespace spindrift
