#include "report/plots.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace spindrift {
namespace {

constexpr int height = 150;
constexpr int margin = 44;  // For the labels on the left.

// A logarithmic scale of milliseconds.
class Scale {
 public:
  explicit Scale(std::span<const Series> all) {
    for (const Series& series : all) {
      const auto [least, most] = std::ranges::minmax(series.frame_ms);
      low_ = std::min(low_, std::max(least, shortest) / 1.1);
      high_ = std::max(high_, most * 1.1);
    }
  }

  // From 0 to 1.
  [[nodiscard]] double place(double ms) const {
    return std::log(std::max(ms, shortest) / low_) / std::log(high_ / low_);
  }

  // Round values, at least `gap` of the scale apart.
  [[nodiscard]] std::vector<double> ticks(double gap) const {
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

 private:
  static constexpr double shortest = 0.001;
  double low_ = 1e300, high_ = 2 * shortest;
};

std::string framed(std::string_view kind, int width, std::string_view contents) {
  return fmt::format(R"(<svg class="{}" viewBox="{} -6 {} {}">{}</svg>)", kind, -margin,
                     width + margin + 12, height + 28, contents);
}

std::string label(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{:.0f}" y="{:.0f}" text-anchor="{}">{}</text>)", x, y, anchor,
                     text);
}

}  // namespace

std::string timeline_svg(std::span<const Series> series) {
  constexpr std::size_t width = 600;
  std::size_t total = 0;
  for (const Series& each : series) total += each.frame_ms.size();
  const std::size_t columns = std::min(total, width);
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

  const Scale scale(series);
  const auto y_of = [&](double ms) { return std::lround(height * (1 - scale.place(ms))); };
  std::string svg;
  for (const double ms : scale.ticks(0.13)) {
    svg += fmt::format(R"(<path class="grid" d="M0 {}h{}"/>)", y_of(ms), width);
    svg += label(-6, static_cast<double>(y_of(ms) + 4), "end", fmt::format("{:g}", ms));
  }
  std::string marks;
  std::string line;
  for (std::size_t i = 0; i < columns; ++i) {
    if (marked[i]) marks += fmt::format("M{} 0V{}", i, height);
    line += fmt::format("{}{}.5 {}V{}", i == 0 ? 'M' : 'L', i, y_of(ranges[i].second),
                        y_of(ranges[i].first));
  }
  svg += fmt::format(
      R"svg(<g transform="scale({:.4f} 1)"><path class="mark" d="{}"/><path class="frames" d="{}"/></g>)svg",
      column_width, marks, line);
  svg += label(0, height + 18, "start", "Frame time in ms, from frame 0");
  return framed("timeline", width,
                svg + label(width, height + 18, "end", fmt::format("to {}", total - 1)));
}

std::string histogram_svg(const Series& series) {
  constexpr int bins = 48;
  constexpr int bin_width = 5;
  const Scale scale({&series, 1});
  std::array<double, bins> counts{};
  for (const double ms : series.frame_ms)
    ++counts.at(std::min(static_cast<int>(scale.place(ms) * bins), bins - 1));

  std::string bars;
  const double most = std::ranges::max(counts);
  for (int bin = 0; bin < bins; ++bin) {
    if (counts[bin] == 0) continue;
    bars += fmt::format("M{} {}v-{:.0f}", bin * bin_width + 2, height,
                        2 + (height - 2) * std::sqrt(counts[bin] / most));
  }
  std::string svg = fmt::format(R"(<path class="grid" d="M0 {}h{}"/><path class="bins" d="{}"/>)",
                                height, bins * bin_width, bars);
  for (const double ms : scale.ticks(0.17)) {
    svg +=
        label(scale.place(ms) * bins * bin_width, height + 18, "middle", fmt::format("{:g}", ms));
  }
  return framed("histogram", bins * bin_width, svg + label(-8, height + 18, "end", "ms"));
}

}  // namespace spindrift
