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
  target_.reset();
  if (std::exchange(held_, false) && paused_) toggle_pause();
}

void Playback::single_step() {
  if (!paused_) toggle_pause();
  stepping_ = true;
  controls_.loop.note("step");
}

void Playback::seek(double seconds) {
  if (!paused_) toggle_pause();
  target_ = sim_time(seconds);
}

double Playback::position() const {
  const Lab& lab = controls_.lab;
  const SimTime time = target_.value_or(lab.is_restarting() ? SimTime() : lab.status().time);
  return controls_.settings().animation().position_at(seconds(time));
}

SimTime Playback::step_to_target() {
  Lab& lab = controls_.lab;
  if (*target_ < lab.status().time && !lab.is_restarting()) lab.restart();
  if (!lab.is_settled()) return {};
  const SimTime step = controls_.loop.step_towards(*target_ - lab.status().time);
  if (lab.status().time + step == *target_) target_.reset();
  if (step > SimTime()) controls_.loop.note("seek");
  return step;
}

SimTime Playback::next_step() {
  const Clock::duration elapsed = Clock::now() - std::exchange(last_step_, Clock::now());
  if (target_) return step_to_target();
  if (paused_) return std::exchange(stepping_, false) ? fixed_step : SimTime();
  return fixed_steps_ ? fixed_step : controls_.loop.step_after(elapsed);
}

}  // namespace spindrift::ui
