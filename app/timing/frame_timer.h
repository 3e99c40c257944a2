// Times the stages of each frame on the devices that run them, without waiting for either.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>

#include "core/timestamp.h"
#include "timing/frame_sample.h"

namespace spindrift {

// The boundaries between stages: four on the backend's queue, and four on OpenGL's. A frame starts
// with `released`, when OpenGL is done with the frame before, and the rest follow in order.
enum class Mark { begun, mapped, computed, unmapped, drawing, drawn, ui_drawn, released };

class FrameTimer {
 public:
  using MakeTimestamp = std::function<std::unique_ptr<Timestamp>()>;
  using Sink = std::function<void(const FrameSample&)>;

  // More than the frames that are ever in flight.
  static constexpr std::size_t ring_size = 8;

  // Samples reach `sink` in order, a few frames late.
  FrameTimer(const MakeTimestamp& make_gl_timestamp, Sink sink);

  // Later frames take their first four marks from here. Frames in flight keep their own.
  void use_backend(MakeTimestamp make_timestamp);

  // Frames follow one another without a gap, unless this says that there was one.
  void restart_clock() { start_ = Clock::now(); }
  void mark(Mark mark);
  // In place of the marks before `drawing`, for a frame whose scene was timed on another thread.
  // Its `present_ms` is how long that thread waited for the devices.
  void take_scene_times(const FrameTimes& times);
  // Presenting is whatever comes between the last mark and this.
  void end_frame(FrameLabel label);

  // Delivers the frames whose marks the devices have reached; `drain` waits for all of them.
  void collect();
  void drain();
  // For a device that will never answer: delivers the rest with the host's times alone, and with
  // the event "untimed".
  void abandon();

  [[nodiscard]] std::int64_t frames_ended() const { return ended_; }

 private:
  static constexpr std::size_t backend_marks = 4, all_marks = 8;

  struct Slot {
    [[nodiscard]] const Timestamp& at(Mark mark) const {
      return *stamps.at(static_cast<std::size_t>(mark));
    }

    std::array<std::unique_ptr<Timestamp>, all_marks> stamps;
    int backend_generation = 0;
    FrameSample sample;
    std::optional<FrameTimes> elsewhere;
  };

  Slot& slot_of(std::int64_t frame) { return ring_.at(frame % ring_size); }
  static void read_scene_stages(Slot& slot);
  void wait_until_delivered(std::int64_t frames);

  MakeTimestamp make_backend_timestamp_;
  int backend_generation_ = 0;
  Sink sink_;
  std::array<Slot, ring_size> ring_;
  std::int64_t ended_ = 0, delivered_ = 0;
  Clock::time_point start_ = Clock::now(), presenting_;
};

}  // namespace spindrift
