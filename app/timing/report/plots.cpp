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

std::string grid_of(const TimeScale& scale, int length = width) {
  std::string svg;
  for (const double ms : scale.ticks(0.13)) {
    svg += formatted(R"(<path class="grid" d="M0 {}h{}"/>)", y_of(scale, ms), length);
    svg += label(-6, static_cast<double>(y_of(scale, ms) + 4), "end", formatted("{:g}", ms));
  }
  return svg;
}

std::size_t frames_in(std::span<const Series> series) {
  std::size_t total = 0;
  for (const Series& each : series) total += each.frame_ms.size();
  return total;
}

// The series one after another, on an axis of `total` frames.
std::string frames_path(std::span<const Series> series, std::size_t total, const TimeScale& scale,
                        std::string_view style) {
  const std::size_t columns = std::min<std::size_t>(total, width);
  std::vector<std::pair<double, double>> ranges(columns, {1e300, 0});
  std::vector<bool> marked(columns);
  std::size_t frame = 0;
  for (const Series& each : series) {
    if (frame > 0) marked[frame * columns / total] = true;
    for (const double ms : each.frame_ms) {
      auto& [least, most] = ranges[frame++ * columns / total];
      least = std::min(least, ms);
      most = std::max(most, ms);
    }
  }

  std::string marks;
  std::string line;
  for (std::size_t i = 0; i <= (frame - 1) * columns / total; ++i) {
    if (marked[i]) marks += formatted("M{} 0V{}", i, height);
    line += formatted("{}{}.5 {}V{}", i == 0 ? 'M' : 'L', i, y_of(scale, ranges[i].second),
                      y_of(scale, ranges[i].first));
  }
  return formatted(
      R"svg(<g transform="scale({:.4f} 1)"><path class="mark" d="{}"/><path class="{}" d="{}"/></g>)svg",
      static_cast<double>(width) / static_cast<double>(columns), marks, style, line);
}

std::string timeline_of(const TimeScale& scale, std::size_t total, std::string_view paths) {
  return framed("timeline", width,
                formatted("{}{}{}{}", grid_of(scale), paths,
                          label(0, height + 18, "start", "Frame time in ms, from frame 0"),
                          label(width, height + 18, "end", formatted("to {}", total - 1))));
}

// The slow end is stretched: each third of the width holds a tenth as many frames as the last.
double percentile_at(double place) { return 1 - std::pow(1000, -place); }

std::string percentiles_svg(std::span<const Percentiles* const, 2> both, const TimeScale& scale) {
  constexpr int plot_width = 240;
  std::string svg = grid_of(scale, plot_width);
  for (const double share : {0.5, 0.9, 0.99, 0.999})
    svg += label(-std::log10(1 - share) / 3 * plot_width, height + 18, "middle",
                 formatted("{:g}", 100 * share));
  for (const Percentiles* each : both) {
    std::string line;
    for (std::size_t i = 0; i < each->ms.size(); ++i)
      line += formatted("{}{} {}", i == 0 ? 'M' : 'L', i * plot_width / (each->ms.size() - 1),
                        y_of(scale, each->ms.at(i)));
    svg += formatted(R"(<path class="frames {}" d="{}"/>)", each == both[0] ? "before" : "after",
                     line);
  }
  return framed("percentiles", plot_width, svg + label(-8, height + 18, "end", "%"));
}

}  // namespace

std::string timeline_svg(std::span<const Series> series) {
  TimeScale scale;
  for (const Series& each : series) scale.include(each.frame_ms);
  const std::size_t total = frames_in(series);
  return timeline_of(scale, total, frames_path(series, total, scale, "frames"));
}

Percentiles::Percentiles(std::vector<double> frame_ms) : series{{}, frame_ms} {
  std::ranges::sort(frame_ms);
  for (std::size_t i = 0; i < ms.size(); ++i) {
    const double share = percentile_at(static_cast<double>(i) / static_cast<double>(ms.size() - 1));
    ms.at(i) = frame_ms[std::llround(share * static_cast<double>(frame_ms.size() - 1))];
  }
}

std::string overlay_svg(const Percentiles& before, const Percentiles& after) {
  TimeScale scale;
  scale.include(before.series.frame_ms);
  scale.include(after.series.frame_ms);
  const std::size_t total = std::max(before.series.frame_ms.size(), after.series.frame_ms.size());
  return timeline_of(scale, total,
                     frames_path({&before.series, 1}, total, scale, "frames before") +
                         frames_path({&after.series, 1}, total, scale, "frames after")) +
         percentiles_svg(std::array{&before, &after}, scale);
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
