// Runs the lab's frames, times them and records them.
#pragma once

#include "render/frame_pacer.h"
#include "scenes/lab.h"
#include "scenes/metadata.h"
#include "timing/frame_timer.h"
#include "timing/recent_frames.h"
#include "timing/recorder.h"

namespace spindrift {

// Where a frame goes once it is drawn. This one goes nowhere, which is all that headless needs.
class Display : Pinned {
 public:
  virtual ~Display() = default;
  virtual void show_picture(const Canvas& /*canvas*/) {}
  virtual void draw_ui() {}
  virtual void present() {}
};

class FrameLoop : Pinned {
 public:
  explicit FrameLoop(Lab& lab);
  ~FrameLoop();

  // The lab must be running.
  void run_frame(SimTime step, Display& display);
  // Adds to the next frame's `event`.
  void note(std::string_view event);
  // Keeps the time since the last frame, such as a spell minimised, out of the next one.
  void skip_gap() { timer_.restart_clock(); }
  // Waits for the timings of the frames in flight.
  void drain();

  // Records from the next frame on. `vsync` is empty when there is no window.
  void start_recording(const Path& path, std::optional<bool> vsync);
  // Both throw if a write has failed, which ends the recording.
  void stop_recording();
  void check_recording();

  [[nodiscard]] const Recorder* recorder() const { return recorder_.get(); }
  [[nodiscard]] const RecentFrames& recent() const { return recent_; }
  [[nodiscard]] std::int64_t frames() const { return timer_.frames_ended(); }

  void save_screenshot(const Path& path) const;

 private:
  void follow_backend();
  [[nodiscard]] FrameLabel take_label();

  Lab& lab_;
  const Backend* timed_backend_ = nullptr;
  std::string event_;
  RecentFrames recent_;
  std::unique_ptr<Recorder> recorder_;
  Metadata metadata_;
  FrameTimer timer_;
  FramePacer pacer_;
};

}  // namespace spindrift
