// Runs the lab's frames, and keeps and records their timings.
#pragma once

#include "lab/forecast.h"
#include "lab/lab.h"
#include "lab/metadata.h"
#include "lab/pace.h"
#include "timing/frame_runner.h"
#include "timing/recent_frames.h"
#include "timing/recorder.h"

namespace spindrift {

class FrameLoop : public FrameRunner {
 public:
  explicit FrameLoop(Lab& lab);
  ~FrameLoop();

  // How far the next frame should move the running scene, to keep time as well as it can.
  SimTime step_after(Clock::duration elapsed);
  // How far it should go while it seeks a time that far ahead.
  SimTime step_towards(SimTime left);
  // The lab must be running. A frame that fails is not counted, and is left to `Lab::recover`.
  // One that may be slow is a job for the lab.
  void run_frame(SimTime step, Display& display);

  // Records from the next frame on. `vsync` is empty when there is no window.
  void start_recording(const Path& path, std::optional<bool> vsync);
  // Both throw if a write has failed, which ends the recording.
  void stop_recording();
  void check_recording();

  [[nodiscard]] const Recorder* recorder() const { return recorder_.get(); }
  [[nodiscard]] const RecentFrames& recent() const { return recent_; }

  void save_screenshot(const Path& path) const;

 private:
  // Whether the scene has particles. If their work has changed, the pace starts afresh.
  bool is_paced();

  Lab& lab_;
  RecentFrames recent_;
  Pace pace_;
  Forecast forecast_;
  std::pair<const Backend*, std::int64_t> paced_work_;  // Where, and on how many items.
  std::unique_ptr<Recorder> recorder_;
  Metadata metadata_;
};

}  // namespace spindrift
