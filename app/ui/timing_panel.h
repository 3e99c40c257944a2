// The panel on the right: what limits the frame, its statistics, each kernel, and memory.
#pragma once

#include "timing/histogram.h"
#include "timing/statistics.h"
#include "ui/controls.h"
#include "ui/theme.h"

namespace spindrift::ui {

class TimingPanel {
 public:
  // Returns its left edge, or the screen's right one if it is closed.
  float draw(Controls& controls, const Fonts& fonts);

 private:
  // Twice a second, which is slow enough to read.
  void refresh(Controls& controls);
  void ask_device(Controls& controls);
  void draw_figures(const Fonts& fonts) const;
  void draw_histogram() const;
  void draw_kernels(const Controls& controls, const Fonts& fonts) const;
  void draw_memory(const Fonts& fonts) const;

  Clock::time_point refreshed_;
  std::optional<FrameStatistics> statistics_;
  std::optional<Histogram> histogram_;
  std::vector<double> ticks_;
  std::vector<KernelTime> kernels_;
  struct {
    std::uint64_t state = 0, shared = 0, free = 0, process = 0;
  } memory_;
};

}  // namespace spindrift::ui
