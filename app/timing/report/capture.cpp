#include "timing/report/capture.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "timing/report/readers.h"

namespace spindrift {
namespace {

struct CaptureFormat {
  std::string_view name;
  bool (*matches)(const Table&);
  void (*read)(CaptureBuilder&);
};

constexpr std::array formats{CaptureFormat{"Spindrift", is_recording, read_recording},
                             CaptureFormat{"MangoHud", is_mangohud, read_mangohud},
                             CaptureFormat{"PresentMon", is_presentmon, read_presentmon}};

}  // namespace

Series& CaptureBuilder::add_series(std::string name) {
  if (capture.series.size() == Capture::most_series) {
    table.fail(formatted("a capture may hold up to {} series", Capture::most_series));
  }
  return capture.series.emplace_back(Series{std::move(name)});
}

void CaptureBuilder::count(std::size_t& frames) const {
  if (++frames > Capture::most_frames) {
    table.fail(formatted("a capture may hold up to {} frames", Capture::most_frames));
  }
}

void CaptureBuilder::add_frame(Series& series, double ms) {
  count(frames_);
  series.frame_ms.push_back(ms);
}

void CaptureBuilder::add_displayed(Series& series, double ms) {
  count(displayed_);
  series.displayed_ms.push_back(ms);
}

Conditions Capture::conditions_of(std::size_t index) const {
  Conditions all = at_start;
  for (const Series& each : std::span(series).first(index + 1)) {
    for (const auto& [key, value] : each.changed) all[key] = value;
  }
  return all;
}

Capture read_capture(const Path& path) {
  if (extension_of(path) == ".json") return read_bench(path);
  Table table(path);
  const CaptureFormat* format = nullptr;
  const bool found = table.find_header([&] {
    format = std::ranges::find_if(formats,
                                  [&](const CaptureFormat& each) { return each.matches(table); });
    return format != formats.end();
  });
  if (!found) {
    const bool summary = lowercase(path.stem().string()).ends_with("_summary");
    throw InputError(
        "{} has no header of a Spindrift recording, a PresentMon log or a MangoHud log{}",
        printable(path.string()),
        summary ? "; MangoHud's frames are in the file whose name lacks _summary" : "");
  }

  Capture capture{path.string(), format->name};
  CaptureBuilder builder(table, capture);
  format->read(builder);
  if (capture.series.empty()) throw InputError("{} has no frames", printable(path.string()));
  if (!table.totals().empty()) {
    capture.notes.push_back(formatted("Rows of totals are left out: line{} {}.",
                                      table.totals().size() > 1 ? "s" : "",
                                      join(table.totals(), ", ")));
  }
  if (const auto line = table.cut_off()) {
    capture.notes.push_back(
        formatted("The last row, line {}, was cut off and is left out.", *line));
  }
  return capture;
}

}  // namespace spindrift
