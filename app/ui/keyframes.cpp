#include "ui/keyframes.h"

#include "ui/controls.h"

namespace spindrift::ui {

Settings Keyframes::shown() const { return controls_.settings().at(controls_.playback.position()); }

double Keyframes::hold_at_a_frame() {
  const double now = controls_.playback.position();
  const double frame = std::round(now * 60) / 60;
  if (!controls_.playback.paused() || std::abs(frame - now) > 1e-7) controls_.playback.seek(frame);
  return frame;
}

void Keyframes::request(Settings edited) {
  const Settings& keyed = controls_.settings();
  const double now = controls_.playback.position();
  controls_.attempt([&] {
    Settings next = keyed.edited_at(now, std::move(edited));
    if (next.animation() != keyed.animation()) {
      const double frame = hold_at_a_frame();
      for (auto& [key, track] : next.animation().tracks) {
        if (track == *keyed.animation().find(key)) continue;
        const Value value = track.at(now);
        track = *keyed.animation().find(key);
        track.set(frame, value);
      }
    }
    controls_.lab.request(std::move(next));
  });
}

void Keyframes::toggle(const Parameter& parameter) {
  const Value value = shown().value_of(parameter);
  const bool takes_keys = why_no_keys(parameter).empty();
  if (takes_keys && !controls_.settings().is_keyed()) {
    controls_.playback.seek(0);
    controls_.notices.say("Keyed at the start. Click on the timeline, and then change the number");
  }
  const double now = takes_keys ? hold_at_a_frame() : 0;
  change(parameter, [&](Track& track) {
    track.key_at(now) != nullptr ? track.remove(now) : track.set(now, value);
  });
}

void Keyframes::change(const Parameter& parameter, const std::function<void(Track&)>& action) {
  Settings next = controls_.settings();
  const Track* old = next.animation().find(parameter.key);
  Track track = old != nullptr ? *old : Track();
  action(track);
  controls_.attempt([&] {
    // Without its keys, it keeps the value that is on screen.
    if (track.keys().empty())
      next.set(parameter.key, parameter.format(shown().value_of(parameter)));
    next.animation().set(parameter, std::move(track));
    double& loop = next.animation().loop;
    if (loop > 0) loop = next.is_keyed() ? std::max(loop, next.animation().length()) : 0;
    controls_.lab.request(std::move(next));
  });
}

void Keyframes::toggle_loop() {
  Settings next = controls_.settings();
  Animation& animation = next.animation();
  const double now = controls_.playback.position();
  animation.loop = animation.loop > 0 ? 0 : std::max(animation.length(), 1.0);
  if (controls_.playback.paused()) controls_.playback.seek(animation.position_at(now));
  controls_.lab.request(std::move(next));
}

}  // namespace spindrift::ui
