// The logs of PresentMon and MangoHud.

#include <algorithm>
#include <numeric>

#include "core/format.h"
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

// The product of a rate and its frame time is about 1000 in milliseconds, and a million in
// microseconds.
bool is_in_microseconds(double fps, double frame_time) { return fps * frame_time > 30'000; }

// MangoHud times a program's first frame from when the machine started.
bool began_long_before_the_log(double frame_ms, double elapsed_ms) {
  return frame_ms > elapsed_ms + 1000;
}

double typical_gap(std::vector<double> moments) {
  if (moments.size() < 2) return 0;
  std::adjacent_difference(moments.begin(), moments.end(), moments.begin());
  return quantile(std::span(moments).subspan(1), 0.5);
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
    into.capture.notes.push_back(formatted("Rows left out for having no frame time: {}.", untimed));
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
  std::vector<double> ends_ms;
  while (table.next_row(table.last_column())) {
    const double end_ms = table.number(elapsed) / 1e6;
    if (table.is_unterminated() && !ends_ms.empty() && end_ms < ends_ms.back()) {
      table.drop_as_cut_off();
      break;
    }
    ends_ms.push_back(end_ms);
    into.add_frame(series, table.number(time));
    in_microseconds += is_in_microseconds(table.number(fps), series.frame_ms.back()) ? 1 : 0;
  }

  std::vector<double>& frame_ms = series.frame_ms;
  if (2 * in_microseconds > frame_ms.size()) {
    for (double& each : frame_ms) each /= 1000;
  }
  std::vector<std::string>& notes = into.capture.notes;
  const auto first = std::ranges::mismatch(frame_ms, ends_ms, began_long_before_the_log).in1;
  if (first != frame_ms.begin()) {
    notes.push_back(formatted("Rows left out for frames that began long before the log: {}.",
                              first - frame_ms.begin()));
    frame_ms.erase(frame_ms.begin(), first);
  }
  if (frame_ms.empty()) return;

  // Rows that are frames are one frame time apart.
  if (const double gap_ms = typical_gap(std::move(ends_ms)); gap_ms > 1.2 * median(frame_ms)) {
    series.sample_ms = gap_ms;
    notes.push_back(
        formatted("Its rows are samples {:.0f} ms apart, not every frame, so lows and stutters "
                  "may be missed.",
                  series.sample_ms));
  }
  into.capture.series.push_back(std::move(series));
}

}  // namespace spindrift
