#include "ui/captures.h"

#include "io/png.h"
#include "ui/controls.h"

namespace spindrift::ui {

void Captures::toggle_recording() {
  if (!controls_.lab.is_running()) return;
  if (controls_.loop.recorder() == nullptr) {
    controls_.attempt([&] {
      controls_.loop.start_recording(claim_fresh_path(".csv"), controls_.window.vsync());
    });
    return;
  }
  recording_failed_ |= !controls_.attempt([&] {
    const Path path = controls_.loop.recorder()->path();
    controls_.loop.stop_recording();
    controls_.notices.say("Recorded " + full_name(path));
  });
}

void Captures::take_screenshot() {
  const Canvas* picture = controls_.lab.running_scene().picture();
  if (picture == nullptr) return;
  controls_.loop.note("screenshot");
  controls_.attempt([&] {
    Path path = claim_fresh_path(".png");
    Image image{picture->size(), picture->read_rgb()};
    screenshots_.push_back(
        std::async(std::launch::async, [path, image = std::move(image)]() mutable {
          write_png(path, image);
          return path;
        }));
  });
}

void Captures::after_frame() {
  recording_failed_ |= !controls_.attempt([&] { controls_.loop.check_recording(); });
  while (!screenshots_.empty() && is_ready(screenshots_.front())) {
    controls_.attempt(
        [&] { controls_.notices.say("Saved " + full_name(screenshots_.front().get())); });
    screenshots_.pop_front();
  }
}

bool Captures::finish() {
  for (std::future<Path>& screenshot : screenshots_) controls_.attempt([&] { screenshot.get(); });
  return !recording_failed_;
}

}  // namespace spindrift::ui
