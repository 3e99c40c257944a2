// The report as JSON, and the frames as trace events.

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "report/outputs.h"

namespace spindrift {
namespace {

using Json = nlohmann::ordered_json;

// A capture's text need not be valid UTF-8.
std::string dumped(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

// Hides what summing and narrowing did to the last digits.
double tidy(double value) { return std::round(value * 1e6) / 1e6; }

Json series_json(const Summary& summary) {
  const FrameStatistics& all = summary.frames;
  const Series& series = summary.series();
  Json json{{"name", series.name},
            {"capture", summary.capture->name},
            {"frames", all.frames},
            {"average_fps", tidy(all.average_fps)},
            {"mean_ms", tidy(all.mean_ms.value)},
            {"median_ms", tidy(all.median_ms.value)},
            {"p99_ms", tidy(all.p99_ms)},
            {"worst_ms", tidy(all.worst_ms)},
            {"low_1_percent_fps", tidy(all.low_1_percent_fps)},
            {"low_0_1_percent_fps", tidy(all.low_01_percent_fps)},
            {"stutters", all.stutters},
            {"sampled", series.sample_ms > 0}};
  for (std::size_t i = 0; series.has_stages() && i < stage_columns.size(); ++i) {
    json[std::string(stage_columns[i])] = tidy(summary.stage_medians[i]);
  }
  return json;
}

Json difference_json(const Difference& difference) {
  const auto which = [](const Summary& summary) {
    return Json{{"capture", summary.capture->name}, {"name", summary.series().name}};
  };
  const auto change = [](Change each) {
    return Json{{"percent", tidy(each.share * 100)},
                {"noise_percent", tidy(each.noise * 100)},
                {"within_noise", each.within_noise()}};
  };
  return {{"before", which(*difference.before)},
          {"after", which(*difference.after)},
          {"median", change(difference.median)},
          {"mean", change(difference.mean)},
          {"p99_percent", tidy(difference.p99_share * 100)},
          {"settings_known", difference.settings_known},
          {"settings", difference.settings}};
}

// A capture is a process, and these are its threads. A log's series have one each, from `frames`
// on.
enum Track { cpu = 1, compute, gl, frames };

class Trace {
 public:
  explicit Trace(const Path& path) : file_(path) {}

  void add(const Capture& capture) {
    ++process_;
    ends_.clear();
    name("process_name", 0, capture.name);
    for (int index = 0; const Series& series : capture.series) {
      const int track = frames + (series.has_stages() ? 0 : index);
      if (!series.has_stages()) name("thread_name", track, series.name);
      if (series.has_stages() && index == 0) {
        for (const auto& [id, title] :
             {std::pair{cpu, "CPU"}, {compute, "Compute"}, {gl, "OpenGL"}, {frames, "Frames"}}) {
          name("thread_name", id, title);
        }
      }
      add(series, track);
      ++index;
    }
  }

  void finish() {
    text_.back() = ']';
    file_.write(text_ + "}\n");
    file_.commit();
  }

 private:
  void add(const Series& series, int track) {
    const std::string title = dumped(series.name);
    for (std::size_t i = 0; i < series.frame_ms.size(); ++i) {
      const std::int64_t start = ends_[track];
      slice(title, track, start, series.frame_ms[i]);
      ends_[track] =
          std::max<std::int64_t>(ends_[track], start + std::llround(series.sample_ms * 1e6));
      if (series.has_stages()) add_stages(series, i, start);
    }
  }

  // A recording holds how long stages took and not when they began, so each follows the one before.
  void add_stages(const Series& series, std::size_t frame, std::int64_t start) {
    const auto stage = [&](const char* title, Track track, Stage which, std::int64_t earliest) {
      slice(title, track, earliest, series.stage(which)[frame]);
    };
    stage("\"frame\"", cpu, Stage::cpu, start);
    stage("\"present\"", cpu, Stage::present, start);
    stage("\"map\"", compute, Stage::map, start);
    stage("\"compute\"", compute, Stage::compute, start);
    stage("\"unmap\"", compute, Stage::unmap, start);
    stage("\"render\"", gl, Stage::render, ends_[compute]);
    stage("\"ui\"", gl, Stage::ui, start);
  }

  // Times are whole nanoseconds, so that rounding never makes two slices overlap.
  void slice(std::string_view quoted_title, int track, std::int64_t earliest, double ms) {
    if (text_.size() > 1 << 20) file_.write(std::exchange(text_, {}));
    const std::int64_t start = std::max(earliest, ends_[track]);
    const std::int64_t length = std::llround(std::min(ms, 1e6) * 1e6);
    ends_[track] = start + length;
    fmt::format_to(
        std::back_inserter(text_),
        "\n{{\"ph\":\"X\",\"name\":{},\"pid\":{},\"tid\":{},\"ts\":{}.{:03},\"dur\":{}.{:03}}},",
        quoted_title, process_, track, start / 1000, start % 1000, length / 1000, length % 1000);
  }

  void name(const char* what, int track, std::string_view title) {
    text_ += "\n" +
             dumped({{"ph", "M"},
                     {"name", what},
                     {"pid", process_},
                     {"tid", track},
                     {"args", {{"name", title}}}}) +
             ",";
  }

  PendingFile file_;
  std::string text_ = R"({"displayTimeUnit":"ms","traceEvents":[)";
  int process_ = 0;
  std::map<int, std::int64_t> ends_;  // Of each track's last slice.
};

}  // namespace

std::string report_json(const Report& report) {
  Json json{{"series", Json::array()}, {"differences", Json::array()}, {"notes", Json::array()}};
  for (const Summary& summary : report.summaries()) json["series"].push_back(series_json(summary));
  for (const Difference& each : report.differences())
    json["differences"].push_back(difference_json(each));
  for (const Capture& capture : report.captures()) {
    for (const std::string& note : capture.notes)
      json["notes"].push_back({{"capture", capture.name}, {"text", note}});
  }
  return dumped(json, 2) + "\n";
}

void write_trace(const Report& report, const Path& path) {
  std::size_t frames = 0;
  for (const Summary& summary : report.summaries()) frames += summary.frames.frames;
  if (frames > most_traced_frames) {
    throw InputError("a trace may hold up to {} frames, and these captures have {}",
                     most_traced_frames, frames);
  }
  Trace trace(path);
  for (const Capture& capture : report.captures()) trace.add(capture);
  trace.finish();
}

}  // namespace spindrift
