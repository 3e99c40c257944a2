// Times the scene on every backend, on the lab's background thread, and shows bars side by side.
#pragma once

#include <atomic>
#include <future>

#include "timing/comparison/comparison.h"
#include "ui/theme.h"

namespace spindrift::ui {

class Controls;

class CompareDialog : NonMovable {
 public:
  ~CompareDialog() { close(); }

  void show(Controls& controls);
  void close();
  [[nodiscard]] bool is_open() const { return progress_ != nullptr; }
  // The window's own scene must stand still meanwhile, or it would take the device's time.
  [[nodiscard]] bool is_running() const { return outcome_.valid(); }

  void draw(Controls& controls, const Fonts& fonts);

 private:
  // The job holds it too, since cancelling does not wait for the job.
  struct Progress {
    std::atomic<double> done = 0;
    std::atomic<BackendKind> turn = BackendKind::cpu;
    std::atomic<bool> cancelled = false;
  };

  void start(Controls& controls);
  void draw_progress();
  void draw_results(Controls& controls, const Fonts& fonts);

  std::shared_ptr<Progress> progress_;
  std::future<std::optional<Comparison>> outcome_;
  std::optional<Comparison> comparison_;
};

}  // namespace spindrift::ui
