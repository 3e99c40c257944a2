#include "timing/recorder.h"

#include <iterator>

#include "core/error.h"

namespace spindrift {
namespace {

constexpr std::string_view header =
    "frame,time_s,frame_ms,cpu_ms,map_ms,compute_ms,unmap_ms,render_ms,ui_ms,present_ms,"
    "scene,backend,transfer,items,event\n";
constexpr std::chrono::milliseconds write_interval(100);

// Quoted as RFC 4180 has it.
void append_cell(std::string& row, std::string_view text) {
  if (text.find_first_of(",;\"\r\n") == std::string_view::npos) {
    row += text;
    return;
  }
  row += '"';
  for (const char c : text) row.append(c == '"' ? 2 : 1, c);
  row += '"';
}

}  // namespace

Path metadata_path(Path recording) { return recording.replace_extension(".meta.json"); }

Recorder::Recorder(const Path& path, std::int64_t first_frame)
    : path_(path), file_(path), first_frame_(first_frame) {
  file_.write(header);
  writer_ = std::jthread([this](const std::stop_token& stop) { write_until(stop); });
}

void Recorder::add(const FrameSample& sample) {
  if (sample.frame < first_frame_) return;
  if (rows_ == 0) first_start_ = sample.start;
  seconds_ = milliseconds(sample.start - first_start_) / 1000;

  const auto& [times, label] = std::tie(sample.times, sample.label);
  const std::scoped_lock lock(mutex_);
  append(unwritten_,
         "{},{:.6f},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f},{},{},{},{},", rows_++,
         seconds_, times.frame_ms, times.cpu_ms, times.map_ms, times.compute_ms, times.unmap_ms,
         times.render_ms, times.ui_ms, times.present_ms, label.scene, label.backend, label.transfer,
         label.items);
  append_cell(unwritten_, label.event);
  unwritten_ += '\n';
}

void Recorder::finish() {
  writer_.request_stop();
  if (writer_.joinable()) writer_.join();
  check();
}

void Recorder::check() const {
  const std::scoped_lock lock(mutex_);
  if (failure_) throw Error("{}", *failure_);
}

void Recorder::write_until(const std::stop_token& stop) {
  // The two strings trade places, so that neither allocates once it has grown.
  std::string rows;
  for (bool last = false; !last; rows.clear()) {
    std::unique_lock lock(mutex_);
    wake_.wait_for(lock, stop, write_interval, [] { return false; });
    last = stop.stop_requested();
    rows.swap(unwritten_);
    lock.unlock();
    try {
      file_.write(rows);
    } catch (const Error& error) {
      lock.lock();
      failure_ = error.what();
      return;
    }
  }
}

}  // namespace spindrift
