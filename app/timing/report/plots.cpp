#include "timing/report/plots.h"

#include <algorithm>
#include <cmath>

#include "core/format.h"
#include "timing/histogram.h"

namespace spindrift {
namespace {

constexpr int width = 600;
constexpr int height = 150;
constexpr int margin = 44;  // For the labels on the left.

std::string framed(std::string_view kind, int plot_width, std::string_view contents) {
  return formatted(R"(<svg class="{}" viewBox="{} -6 {} {}">{}</svg>)", kind, -margin,
                   plot_width + margin + 12, height + 28, contents);
}

std::string label(double x, double y, std::string_view anchor, std::string_view text) {
  return formatted(R"(<text x="{:.0f}" y="{:.0f}" text-anchor="{}">{}</text>)", x, y, anchor, text);
}

long y_of(const TimeScale& scale, double ms) { return std::lround(height * (1 - scale.place(ms))); }

std::string grid_of(const TimeScale& scale) {
  std::string svg;
  for (const double ms : scale.ticks(0.13)) {
    svg += formatted(R"(<path class="grid" d="M0 {}h{}"/>)", y_of(scale, ms), width);
    svg += label(-6, static_cast<double>(y_of(scale, ms) + 4), "end", formatted("{:g}", ms));
  }
  return svg;
}

}  // namespace

std::string timeline_svg(std::span<const Series> series) {
  std::size_t total = 0;
  for (const Series& each : series) total += each.frame_ms.size();
  const std::size_t columns = std::min<std::size_t>(total, width);
  const double column_width = static_cast<double>(width) / static_cast<double>(columns);

  std::vector<std::pair<double, double>> ranges(columns, {1e300, 0});
  std::vector<bool> marked(columns);
  for (std::size_t frame = 0; const Series& each : series) {
    if (frame > 0) marked[frame * columns / total] = true;
    for (const double ms : each.frame_ms) {
      auto& [least, most] = ranges[frame++ * columns / total];
      least = std::min(least, ms);
      most = std::max(most, ms);
    }
  }

  TimeScale scale;
  for (const Series& each : series) scale.include(each.frame_ms);
  std::string svg = grid_of(scale);
  std::string marks;
  std::string line;
  for (std::size_t i = 0; i < columns; ++i) {
    if (marked[i]) marks += formatted("M{} 0V{}", i, height);
    line += formatted("{}{}.5 {}V{}", i == 0 ? 'M' : 'L', i, y_of(scale, ranges[i].second),
                      y_of(scale, ranges[i].first));
  }
  svg += formatted(
      R"svg(<g transform="scale({:.4f} 1)"><path class="mark" d="{}"/><path class="frames" d="{}"/></g>)svg",
      column_width, marks, line);
  svg += label(0, height + 18, "start", "Frame time in ms, from frame 0");
  return framed("timeline", width,
                svg + label(width, height + 18, "end", formatted("to {}", total - 1)));
}

std::string histogram_svg(const Series& series) {
  constexpr int bins = Histogram::bins;
  constexpr int bin_width = 5;
  const auto [scale, heights] = Histogram(series.frame_ms);
  std::string bars;
  for (int bin = 0; bin < bins; ++bin) {
    if (heights[bin] == 0) continue;
    bars +=
        formatted("M{} {}v-{:.0f}", bin * bin_width + 2, height, 2 + (height - 2) * heights[bin]);
  }
  std::string svg = formatted(R"(<path class="grid" d="M0 {}h{}"/><path class="bins" d="{}"/>)",
                              height, bins * bin_width, bars);
  for (const double ms : scale.ticks(0.17)) {
    svg += label(scale.place(ms) * bins * bin_width, height + 18, "middle", formatted("{:g}", ms));
  }
  return framed("histogram", bins * bin_width, svg + label(-8, height + 18, "end", "ms"));
}

std::string curves_svg(std::span<const Curve> curves, std::span<const std::string> labels) {
  TimeScale scale;
  for (const Curve& curve : curves) {
    for (const double& ms : curve.ms) {
      if (ms > 0) scale.include({&ms, 1});
    }
  }
  const auto x_of = [&](std::size_t step) {
    return static_cast<double>(width * (2 * step + 1)) / static_cast<double>(2 * labels.size());
  };
  std::string svg = grid_of(scale);
  for (std::size_t step = 0; step < labels.size(); step += labels.size() / 16 + 1) {
    svg += label(x_of(step), height + 18, "middle", labels[step]);
  }
  for (const Curve& curve : curves) {
    std::string line;
    std::string dots;
    for (std::size_t step = 0; step < labels.size(); ++step) {
      if (curve.ms[step] == 0) continue;
      const long y = y_of(scale, curve.ms[step]);
      line += formatted("{}{:.0f} {}", line.empty() ? 'M' : 'L', x_of(step), y);
      dots += formatted(R"(<circle cx="{:.0f}" cy="{}" r="2"/>)", x_of(step), y);
    }
    svg +=
        formatted(R"(<g class="{}"><path class="curve" d="{}"/>{}</g>)", curve.style, line, dots);
  }
  return framed("curves", width, svg);
}

}  // namespace spindrift
