// Runs an export on a thread of its own, so that the window keeps moving.
#pragma once

#include <atomic>

#include "compute/open.h"
#include "core/future.h"
#include "io/task.h"

namespace spindrift {

class BackgroundExport final : public ExportTask {
 public:
  // It may return a warning.
  using Job = std::function<std::optional<std::string>(const Progress&)>;

  explicit BackgroundExport(Job job)
      : result_(std::async(std::launch::async, std::move(job), [this](double done) {
          progress_ = done;
          return !cancelled_;
        })) {}

  // For a job with `run(Backend&, Progress)`, which gets a backend of its own. The thread has no
  // OpenGL context, so the CPU stands in for `gl`.
  template <class Export>
  BackgroundExport(const Export& job, BackendKind kind, BackendOptions options)
      : BackgroundExport([=](const Progress& progress) {
          return job.run(kind == BackendKind::gl
                             ? *open_backend(BackendKind::cpu, {.threads = options.threads})
                             : *open_backend(kind, options),
                         progress);
        }) {}

  ~BackgroundExport() override { cancelled_ = true; }

  bool advance() override {
    if (is_ready(result_)) warning_ = result_.get();
    return !result_.valid();
  }
  [[nodiscard]] double progress() const override { return progress_; }
  [[nodiscard]] std::optional<std::string> warning() const override { return warning_; }

 private:
  std::atomic<double> progress_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::optional<std::string> warning_;
  std::future<std::optional<std::string>> result_;  // Last, since it waits for the thread.
};

}  // namespace spindrift
