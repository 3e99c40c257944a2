#include "timing/histogram.h"

#include <algorithm>
#include <cmath>

namespace spindrift {

void TimeScale::include(std::span<const double> ms) {
  const auto [least, most] = std::ranges::minmax(ms);
  low_ = std::min(low_, std::max(least, shortest) / 1.1);
  high_ = std::max(high_, most * 1.1);
}

double TimeScale::place(double ms) const {
  return std::log(std::max(ms, shortest) / low_) / std::log(high_ / low_);
}

std::vector<double> TimeScale::ticks(double gap) const {
  std::vector<double> found;
  const bool narrow = high_ / low_ < 3;
  const std::vector<double> steps = narrow ? std::vector{1.0, 1.1, 1.2, 1.4, 1.6, 1.8, 2.0, 2.5,
                                                         3.0, 3.5, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0}
                                           : std::vector{1.0, 2.0, 5.0};
  for (int power = -3; std::pow(10, power) < high_; ++power) {
    for (const double step : steps) {
      const double ms = step * std::pow(10, power);
      if (ms > low_ && ms < high_ && (found.empty() || place(ms) - place(found.back()) > gap))
        found.push_back(ms);
    }
  }
  return found;
}

Histogram::Histogram(std::span<const double> frame_ms) {
  scale.include(frame_ms);
  for (const double ms : frame_ms) {
    ++heights.at(std::min(static_cast<int>(scale.place(ms) * bins), bins - 1));
  }
  const double most = std::ranges::max(heights);
  for (double& height : heights) height = std::sqrt(height / most);
}

}  // namespace spindrift
