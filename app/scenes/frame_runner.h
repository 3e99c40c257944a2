// Runs a scene's frames and times their stages.
#pragma once

#include <optional>

#include "compute/kernel_timer.h"
#include "gl/context.h"
#include "render/frame_pacer.h"
#include "scenes/scene.h"
#include "timing/frame_timer.h"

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
  Scene& scene;
  Backend& backend;
  const Canvas& canvas;
  SimTime step;
};

class FrameRunner : NonMovable {
 public:
  explicit FrameRunner(FrameTimer::Sink sink) : timer_(gl::make_timestamp, std::move(sink)) {}

  void run(const Frame& frame, Display& display);

  // Adds to the next frame's `event`.
  void note(std::string_view event);
  // Keeps the time since the last frame, such as a spell minimised, out of the next one.
  void skip_gap() { timer_.restart_clock(); }
  // Waits for the timings of the frames in flight.
  void drain();
  // The same, but if the device is lost it gives up on their timings, and does not throw.
  void flush();
  [[nodiscard]] std::int64_t frames() const { return timer_.frames_ended(); }

  // While on, some frames have each launch timed, which costs them a few microseconds a launch.
  void time_kernels(bool on) { timing_kernels_ = on; }
  void take_kernel_times(std::vector<KernelTime>& times);

 private:
  void follow(Backend& backend);

  Backend* backend_ = nullptr;
  std::string event_;
  FrameTimer timer_;
  std::optional<KernelTimer> kernel_timer_;
  bool timing_kernels_ = false;
  FramePacer pacer_;
};

}  // namespace spindrift
