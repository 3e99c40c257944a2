// Decides how far each frame of a window moves particles on.
#pragma once

#include <algorithm>
#include <array>

#include "simulations/stride.h"
#include "timing/frame_timer.h"

namespace spindrift {

// Particles move in fixed steps, so a slow frame owes several. Where the kernels take longer than
// the time that they simulate, paying that debt only makes the next frame slower still.
class Pace {
 public:
  // After a longer one, a scene carries on from where it was.
  static constexpr std::chrono::milliseconds longest_hitch{50};

  // Call one of these two before each frame, with the time that a step of the simulation covers.
  SimTime step(std::int64_t frame, SimTime owed, SimTime substep) {
    return leap(frame, keeps_up_ ? owed : std::min(owed, fixed_step), substep);
  }
  // As much of the way as leaves the window a few frames a second.
  SimTime leap(std::int64_t frame, SimTime left, SimTime substep) {
    return (pieces_.at(frame % pieces_.size()) = stride_.next(left, substep)).time;
  }

  // Timings come a few frames late.
  void learn(const FrameSample& sample) {
    if (sample.frame < changed_at_) return;
    const Stride::Piece& piece = pieces_.at(sample.frame % pieces_.size());
    keeps_up_ = sim_time(sample.times.compute_ms / 1000) < std::max(piece.time, fixed_step);
    stride_.learn(piece, sample.times.compute_ms);
  }

  // What earlier frames cost says nothing of this one.
  void forget(std::int64_t frame) {
    changed_at_ = frame;
    keeps_up_ = false;
    stride_.forget();
  }

 private:
  std::array<Stride::Piece, 2 * FrameTimer::ring_size> pieces_{};
  Stride stride_{250};
  std::int64_t changed_at_ = 0;
  bool keeps_up_ = false;
};

}  // namespace spindrift
