// Runs an export on a thread and a backend of its own, so that the window keeps moving.
#pragma once

#include <atomic>

#include "compute/open.h"
#include "core/future.h"
#include "export/noise_export.h"

namespace spindrift {

// Destroying it cancels the export.
class BackgroundExport : Pinned {
 public:
  // The thread has no OpenGL context, so the CPU stands in for `gl`.
  BackgroundExport(NoiseExport job, BackendKind kind, const BackendOptions& options)
      : job_(std::move(job)), result_(std::async(std::launch::async, [this, kind, options] {
          const bool on_gl = kind == BackendKind::gl;
          const auto backend = on_gl ? open_backend(BackendKind::cpu, {.threads = options.threads})
                                     : open_backend(kind, options);
          return job_.run(*backend, [this](double done) {
            progress_ = done;
            return !cancelled_;
          });
        })) {}
  ~BackgroundExport() { cancel(); }

  [[nodiscard]] const Path& path() const { return job_.path; }
  [[nodiscard]] double progress() const { return progress_; }
  void cancel() { cancelled_ = true; }

  [[nodiscard]] bool is_done() const { return is_ready(result_); }
  // Returns or throws what `NoiseExport::run` did.
  std::optional<std::string> result() { return result_.get(); }

 private:
  NoiseExport job_;
  std::atomic<double> progress_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::future<std::optional<std::string>> result_;  // Last, since it waits for the thread.
};

}  // namespace spindrift
