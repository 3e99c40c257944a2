// The frames as trace events.

#include "core/error.h"
#include "timing/report/json.h"
#include "timing/report/outputs.h"

namespace spindrift {
namespace {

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
    append(text_,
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
