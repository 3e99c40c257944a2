// The logs of PresentMon and MangoHud.

#include <algorithm>
#include <numeric>

#include "core/format.h"
#include "core/text.h"
#include "timing/report/readers.h"
#include "timing/statistics.h"

namespace spindrift {
namespace {

// The first is that of version 1 and of the default layout; the second, of version 2's.
std::optional<std::size_t> frame_time_column(const Table& table) {
  const auto between_presents = table.column("msbetweenpresents");
  return between_presents ? between_presents : table.column("frametime");
}

std::optional<std::size_t> display_time_column(const Table& table) {
  return table.column("msbetweendisplaychange").or_else([&] {
    return table.column("displayedtime");
  });
}

// The other types name a generator of frames, such as "AMD AFMF".
bool is_applications(std::string_view frame_type) {
  constexpr std::array<std::string_view, 6> own{"application", "notset",    "unspecified",
                                                "unknown",     "<unknown>", "na"};
  return std::ranges::contains(own, lowercase(frame_type));
}

// Zero where PresentMon has none: a frame that was dropped has no time on the screen.
double time_in(Table& table, std::optional<std::size_t> column) {
  const bool absent =
      !column || table.text(*column).empty() || lowercase(table.text(*column)) == "na";
  return absent ? 0 : table.number(*column);
}

// Where a driver generates frames without saying so, presents come in bursts that it then paces.
bool is_presented_in_bursts(const Series& series) {
  const std::vector<double>& presented = series.frame_ms;
  if (10 * series.displayed_ms.size() < 9 * presented.size()) return false;
  const double shown_ms = median(series.displayed_ms);
  const auto hurried =
      std::ranges::count_if(presented, [&](double ms) { return ms < shown_ms / 4; });
  return 3 * hurried > std::ssize(presented);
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

  const std::optional<std::size_t> displayed = display_time_column(table);
  const std::optional<std::size_t> type = table.column("frametype");
  // OCAT fills its last columns in the first row alone.
  const std::size_t last_needed = std::max({application, process, swap_chain, time});
  const std::size_t last_read = std::max({last_needed, displayed.value_or(0), type.value_or(0)});

  std::vector<Series>& all = into.capture.series;
  std::map<std::string, std::size_t> indices;
  std::string name;
  std::size_t untimed = 0;
  while (table.next_row(last_needed, swap_chain)) {
    if (table.is_unterminated() && table.cells() <= last_read + 1 && !table.ends_as_usual()) {
      table.drop_as_cut_off();
      continue;
    }
    const bool generated =
        type && !table.text(*type).empty() && !is_applications(table.text(*type));
    if (!generated && lowercase(table.text(time)) == "na") {
      ++untimed;
      continue;
    }
    name.assign(table.text(application)).append(" (").append(table.text(process));
    name.append(", ").append(table.text(swap_chain)).append(")");
    const auto [found, is_new] = indices.try_emplace(name, indices.size());
    Series& series = is_new ? into.add_series(name) : all[found->second];
    series.generated |= generated;
    if (!generated) into.add_frame(series, table.number(time));
    if (const double ms = time_in(table, displayed); ms > 0) into.add_displayed(series, ms);
  }

  std::erase_if(all, [](const Series& series) { return series.frame_ms.empty(); });
  for (Series& series : all) {
    series.generated =
        !series.displayed_ms.empty() && (series.generated || is_presented_in_bursts(series));
  }
  std::vector<std::string>& notes = into.capture.notes;
  if (untimed > 0)
    notes.push_back(formatted("Rows left out for having no frame time: {}.", untimed));
  if (std::ranges::any_of(all, &Series::generated)) {
    notes.emplace_back(
        "Frames were generated or paced by the driver. The displayed ones are what was seen.");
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
