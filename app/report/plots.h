// Frame times as inline SVG, for the styles in assets/report.css.
#pragma once

#include "report/capture.h"

namespace spindrift {

// The series one after another, with a mark where each begins. Each column of the plot runs from
// its quickest frame to its slowest, so no spike is lost however many frames there are.
std::string timeline_svg(std::span<const Series> series);

// Counts are shown by their square roots, which keeps a rare slow frame in view.
std::string histogram_svg(const Series& series);

}  // namespace spindrift
