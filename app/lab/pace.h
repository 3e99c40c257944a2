// Decides how far each frame of a window moves particles on.
#pragma once

#include <algorithm>
#include <array>

#include "simulations/time.h"
#include "timing/frame_timer.h"

namespace spindrift {

// Particles move in fixed steps, so a slow frame owes several. Where the kernels take longer than
// the time that they simulate, paying that debt only makes the next frame slower still.
class Pace {
 public:
  // After a longer one, a scene carries on from where it was.
  static constexpr std::chrono::milliseconds longest_hitch{50};

  // Call before each frame.
  SimTime step(std::int64_t frame, SimTime owed) {
    return steps_.at(frame % steps_.size()) = keeps_up_ ? owed : std::min(owed, fixed_step);
  }

  // Timings come a few frames late.
  void learn(const FrameSample& sample) {
    const SimTime step = std::max(steps_.at(sample.frame % steps_.size()), fixed_step);
    keeps_up_ = sample.frame >= changed_at_ && sim_time(sample.times.compute_ms / 1000) < step;
  }

  // What earlier frames cost says nothing of this one.
  void forget(std::int64_t frame) {
    changed_at_ = frame;
    keeps_up_ = false;
  }

 private:
  std::array<SimTime, 2 * FrameTimer::ring_size> steps_{};
  std::int64_t changed_at_ = 0;
  bool keeps_up_ = false;
};

}  // namespace spindrift
