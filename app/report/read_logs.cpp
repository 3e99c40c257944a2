// The logs of PresentMon and MangoHud.

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "report/readers.h"
#include "timing/statistics.h"

namespace spindrift {
namespace {

// The first is that of version 1 and of the default layout; the second, of version 2's.
std::optional<std::size_t> frame_time_column(const Table& table) {
  const auto between_presents = table.column("msbetweenpresents");
  return between_presents ? between_presents : table.column("frametime");
}

}  // namespace

bool is_presentmon(const Table& table) {
  return table.column("application") && table.column("processid") &&
         table.column("swapchainaddress") && frame_time_column(table);
}

void read_presentmon(CaptureBuilder& into) {
  Table& table = into.table;
  const std::size_t application = *table.column("application");
  const std::size_t process = *table.column("processid");
  const std::size_t swap_chain = *table.column("swapchainaddress");
  const std::size_t time = *frame_time_column(table);

  std::map<std::string, std::size_t> indices;
  std::string name;
  std::size_t untimed = 0;
  while (table.next_row(table.last_column())) {
    if (table.is_unterminated() && time == table.last_column()) {
      table.drop_as_cut_off();
    } else if (lowercase(table.text(time)) == "na") {
      ++untimed;
    } else {
      name.assign(table.text(application)).append(" (").append(table.text(process));
      name.append(", ").append(table.text(swap_chain)).append(")");
      const auto [found, is_new] = indices.try_emplace(name, indices.size());
      if (is_new) into.add_series(name);
      into.add_frame(into.capture.series[found->second], table.number(time));
    }
  }
  if (untimed > 0) {
    into.capture.notes.push_back(
        fmt::format("Rows left out for having no frame time: {}.", untimed));
  }
}

bool is_mangohud(const Table& table) {
  return table.column("fps") && table.column("frametime") && table.column("elapsed");
}

void read_mangohud(CaptureBuilder& into) {
  Table& table = into.table;
  const std::size_t fps = *table.column("fps");
  const std::size_t time = *table.column("frametime");
  const std::size_t elapsed = *table.column("elapsed");

  Series series{Path(into.capture.name).stem().string()};
  std::size_t in_microseconds = 0;
  std::vector<double> gaps_ms;
  for (std::optional<double> last_ns; table.next_row(table.last_column());) {
    const double now_ns = table.number(elapsed);
    if (table.is_unterminated() && now_ns < last_ns) {
      table.drop_as_cut_off();
      break;
    }
    if (last_ns) gaps_ms.push_back((now_ns - *last_ns) / 1e6);
    last_ns = now_ns;
    into.add_frame(series, table.number(time));
    // The product is about 1000 for milliseconds, and a million for microseconds.
    in_microseconds += table.number(fps) * series.frame_ms.back() > 30'000 ? 1 : 0;
  }
  if (series.frame_ms.empty()) return;

  if (2 * in_microseconds > series.frame_ms.size()) {
    for (double& each : series.frame_ms) each /= 1000;
  }
  // Rows that are frames are one frame time apart.
  if (gaps_ms.empty()) return;
  if (const double gap_ms = median(std::move(gaps_ms)); gap_ms > 1.2 * median(series.frame_ms)) {
    series.sample_ms = gap_ms;
    into.capture.notes.push_back(
        fmt::format("Its rows are samples {:.0f} ms apart, not every frame, so lows and stutters "
                    "may be missed.",
                    series.sample_ms));
  }
  into.capture.series.push_back(std::move(series));
}

}  // namespace spindrift
