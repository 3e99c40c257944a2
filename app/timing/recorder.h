// Writes frame timings to a CSV file, on a thread of its own so that the disk never holds a frame.
#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "core/files.h"
#include "core/handle.h"
#include "timing/frame_sample.h"

namespace spindrift {

// F.meta.json for F.csv.
Path metadata_path(Path recording);

class Recorder : NonMovable {
 public:
  // Frames before `first_frame` are left out, and the rest are numbered from zero.
  Recorder(const Path& path, std::int64_t first_frame);

  // Rows reach the file whole, several times a second.
  void add(const FrameSample& sample);
  // Writes the rest.
  void finish();
  // Throws if a write has failed. The rows before it are in the file.
  void check() const;

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] std::int64_t rows() const { return rows_; }
  [[nodiscard]] double seconds() const { return seconds_; }

 private:
  void write_until(const std::stop_token& stop);

  Path path_;
  FileWriter file_;
  std::int64_t first_frame_, rows_ = 0;
  Clock::time_point first_start_;
  double seconds_ = 0;

  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  std::string unwritten_;
  std::optional<std::string> failure_;
  std::jthread writer_;  // Last, so that it stops before the rest is destroyed.
};

}  // namespace spindrift
