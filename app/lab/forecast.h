// Says whether a frame can be trusted not to hold up the panels.
#pragma once

#include <limits>

#include "simulations/time.h"
#include "timing/frame_sample.h"

namespace spindrift {

// It can once a frame has been quick since the last change. A frame that falls between two steps
// does less work, so unless the scene stands still, a whole step must have passed too.
class Forecast {
 public:
  // With the panels' own time before and after it, an answer then comes within 50 ms.
  static constexpr double quick_ms = 16;

  // Call before each frame, with how far it moves the scene on.
  bool is_quick(std::int64_t frame, SimTime step) {
    if (moved_ < fixed_step && (moved_ += step) >= fixed_step) stepped_in_ = frame;
    return quick_until_ >= (step > SimTime() ? stepped_in_ : changed_at_);
  }

  // Timings come a few frames late.
  void learn(const FrameSample& sample) {
    const FrameTimes& times = sample.times;
    if (sample.frame < changed_at_) return;
    if (times.compute_ms + times.transfer_ms() + times.render_ms > quick_ms)
      return forget(sample.frame + 1);
    quick_until_ = sample.frame;
  }

  void forget(std::int64_t frame) {
    *this = Forecast();
    changed_at_ = frame;
  }

 private:
  std::int64_t changed_at_ = 0, quick_until_ = -1;
  std::int64_t stepped_in_ = std::numeric_limits<std::int64_t>::max();
  SimTime moved_{};
};

}  // namespace spindrift
