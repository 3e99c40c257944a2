// Frame times as inline SVG, for the styles in assets/report.css.
#pragma once

#include "timing/report/capture.h"

namespace spindrift {

// The series one after another, with a mark where each begins. Each column of the plot runs from
// its quickest frame to its slowest, so no spike is lost however many frames there are.
std::string timeline_svg(std::span<const Series> series);

std::string histogram_svg(const Series& series);

// A run that is compared with others.
struct Percentiles {
  explicit Percentiles(std::vector<double> frame_ms);

  Series series;
  std::array<double, 61> ms{};  // From the quickest frame to the 99.9th percentile.
};
// Two plots of both on the same axes: frame by frame, and by percentile.
std::string overlay_svg(const Percentiles& before, const Percentiles& after);

// A time for each label, or zero where there is none.
struct Curve {
  std::string_view style;
  std::vector<double> ms{};
};
std::string curves_svg(std::span<const Curve> curves, std::span<const std::string> labels);

}  // namespace spindrift
