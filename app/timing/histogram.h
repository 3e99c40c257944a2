// Frame times on a logarithmic scale, for the window and for reports.
#pragma once

#include <array>
#include <span>
#include <vector>

namespace spindrift {

class TimeScale {
 public:
  // Widens it to hold these times, of which there is at least one.
  void include(std::span<const double> ms);

  // From 0 to 1.
  [[nodiscard]] double place(double ms) const;
  // Round values, at least `gap` of the scale apart.
  [[nodiscard]] std::vector<double> ticks(double gap) const;

 private:
  static constexpr double shortest = 0.001;
  double low_ = 1e300, high_ = 2 * shortest;
};

struct Histogram {
  static constexpr int bins = 48;

  explicit Histogram(std::span<const double> frame_ms);

  TimeScale scale;
  // From 0 to 1. They go by the square root of the count, which keeps a rare slow frame in view.
  std::array<double, bins> heights{};
};

}  // namespace spindrift
