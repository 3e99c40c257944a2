#include "ui/playback.h"

#include "ui/controls.h"

namespace spindrift::ui {

void Playback::toggle_pause() {
  paused_ = !paused_;
  held_ = false;
  controls_.loop.note(paused_ ? "pause" : "resume");
}

void Playback::hold_still() {
  if (paused_) return;
  toggle_pause();
  held_ = true;
  controls_.notices.say("Paused, so that every file shows this moment. Space resumes");
}

void Playback::let_go() {
  if (std::exchange(held_, false) && paused_) toggle_pause();
}

void Playback::single_step() {
  if (!paused_) toggle_pause();
  stepping_ = true;
  controls_.loop.note("step");
}

SimTime Playback::next_step() {
  const Clock::duration elapsed = Clock::now() - std::exchange(last_step_, Clock::now());
  if (paused_) return std::exchange(stepping_, false) ? fixed_step : SimTime();
  return fixed_steps_ ? fixed_step : controls_.loop.step_after(elapsed);
}

}  // namespace spindrift::ui
