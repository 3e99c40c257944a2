// Runs a scene's frames and times their stages.
#pragma once

#include <optional>

#include "compute/kernel_timer.h"
#include "gl/context.h"
#include "timing/frame_pacer.h"
#include "timing/frame_timer.h"
#include "views/view.h"

namespace spindrift {

// Where a frame goes once it is drawn. This one goes nowhere, which is all that headless needs.
class Display : NonMovable {
 public:
  virtual ~Display() = default;
  virtual void show_picture(const Canvas& /*canvas*/) {}
  virtual void draw_ui() {}
  virtual void present() {}
};

struct Frame {
  std::string_view scene_name;
  View& scene;
  Backend& backend;
  const Canvas& canvas;
  SimTime step;
};

class FrameRunner : NonMovable {
 public:
  explicit FrameRunner(FrameTimer::Sink sink) : timer_(gl::make_timestamp, std::move(sink)) {}

  void run(const Frame& frame, Display& display);
  // The same frame, with the same times. Its step and picture are a job for `elsewhere`, which runs
  // that with a context that shares this one's objects, and returns when it is done.
  using Elsewhere = std::function<void(const std::function<void()>&)>;
  void run(const Frame& frame, Display& display, const Elsewhere& elsewhere);

  // Adds to the next frame's `event`.
  void note(std::string_view event);
  // Keeps the time since the last frame, such as a spell minimised, out of the next one.
  void skip_gap() { timer_.restart_clock(); }
  // Waits for the timings of the frames in flight.
  void drain();
  // The same, but if the device is lost it gives up on their timings, and does not throw.
  // It may be told to leave the backend alone, while another thread has that.
  void flush(bool with_backend = true);
  // Whether anything has been noted since it was last asked.
  bool take_noted() { return std::exchange(noted_, false); }
  [[nodiscard]] std::int64_t frames() const { return timer_.frames_ended(); }

  // While on, some frames have each launch timed, which costs them a few microseconds a launch.
  void time_kernels(bool on) { timing_kernels_ = on; }
  void take_kernel_times(std::vector<KernelTime>& times);

 private:
  void follow(Backend& backend);
  // From the finished picture on.
  void show(const Frame& frame, Display& display);
  void end(const Frame& frame, std::string event);

  Backend* backend_ = nullptr;
  std::string event_;
  FrameTimer timer_;
  std::optional<KernelTimer> kernel_timer_;
  std::vector<KernelTime> kernels_elsewhere_;  // Of the last frame, if that is where it ran.
  bool timing_kernels_ = false, noted_ = false;
  FramePacer pacer_;
};

}  // namespace spindrift
