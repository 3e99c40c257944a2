// Pausing and stepping: how far each frame moves the scene on.
#pragma once

#include <optional>

#include "core/clock.h"
#include "simulations/time.h"

namespace spindrift::ui {

class Controls;

class Playback {
 public:
  // With `fixed_steps`, every frame is 1/60 s however long it takes.
  Playback(Controls& controls, bool fixed_steps) : controls_(controls), fixed_steps_(fixed_steps) {}

  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] bool has_fixed_steps() const { return fixed_steps_; }
  void toggle_pause();
  // Pauses, so that all that is saved or exported next is of one place and moment.
  void hold_still();
  // Ends such a pause, but not one of the user's.
  void let_go();
  void single_step();
  // Pauses at that time. To go back, the scene runs again from its start.
  void seek(double seconds);
  // Where the scene stands among its keyframes, or is about to.
  [[nodiscard]] double position() const;
  SimTime next_step();

 private:
  SimTime step_to_target();

  Controls& controls_;
  std::optional<SimTime> target_;
  bool fixed_steps_;
  bool paused_ = false, stepping_ = false;
  bool held_ = false;
  Clock::time_point last_step_ = Clock::now();
};

}  // namespace spindrift::ui
