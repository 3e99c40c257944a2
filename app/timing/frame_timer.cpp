#include "timing/frame_timer.h"

#include <algorithm>
#include <thread>
#include <utility>

namespace spindrift {

FrameTimer::FrameTimer(const MakeTimestamp& make_gl_timestamp, Sink sink) : sink_(std::move(sink)) {
  for (Slot& slot : ring_) {
    std::generate(slot.stamps.begin() + backend_marks, slot.stamps.end(), make_gl_timestamp);
  }
}

void FrameTimer::use_backend(MakeTimestamp make_timestamp) {
  make_backend_timestamp_ = std::move(make_timestamp);
  ++backend_generation_;
}

void FrameTimer::mark(Mark mark) {
  Slot& slot = slot_of(ended_);
  if (mark == Mark::released) {
    wait_until_delivered(ended_ + 1 - std::ssize(ring_));
    slot.elsewhere.reset();
    if (slot.backend_generation != backend_generation_) {
      std::generate_n(slot.stamps.begin(), backend_marks, make_backend_timestamp_);
      slot.backend_generation = backend_generation_;
    }
  }
  slot.stamps.at(static_cast<std::size_t>(mark))->mark();
  if (mark == Mark::ui_drawn) presenting_ = Clock::now();
}

void FrameTimer::take_scene_times(const FrameTimes& times) {
  wait_until_delivered(ended_ + 1 - std::ssize(ring_));
  slot_of(ended_).elsewhere = times;
}

void FrameTimer::end_frame(FrameLabel label) {
  const Clock::time_point end = Clock::now();
  Slot& slot = slot_of(ended_);
  FrameTimes times = slot.elsewhere.value_or(FrameTimes());
  times.frame_ms = milliseconds(end - start_);
  times.cpu_ms = milliseconds(presenting_ - start_) - times.present_ms;
  times.present_ms += milliseconds(end - presenting_);
  slot.sample = {ended_, std::exchange(start_, end), times, std::move(label)};
  ++ended_;
}

void FrameTimer::collect() {
  for (; delivered_ < ended_; ++delivered_) {
    Slot& slot = slot_of(delivered_);
    // Each queue runs in order, so its last mark speaks for the others.
    if (!slot.at(Mark::ui_drawn).reached()) return;
    if (!slot.elsewhere) {
      if (!slot.at(Mark::unmapped).reached()) return;
      read_scene_stages(slot);
    }
    slot.sample.times.render_ms += slot.at(Mark::drawn).ms_since(slot.at(Mark::drawing));
    slot.sample.times.ui_ms = slot.at(Mark::ui_drawn).ms_since(slot.at(Mark::drawn));
    sink_(slot.sample);
  }
}

void FrameTimer::read_scene_stages(Slot& slot) {
  FrameTimes& times = slot.sample.times;
  times.compute_ms = slot.at(Mark::computed).ms_since(slot.at(Mark::mapped));
  times.unmap_ms = slot.at(Mark::unmapped).ms_since(slot.at(Mark::computed));
  // Mapping waits for the last frame's drawing too. That wait is not the hand-over's cost, which
  // must fit in the time for which OpenGL was without the buffers.
  const double lent_ms = slot.at(Mark::drawing).ms_since(slot.at(Mark::released));
  times.map_ms = std::min(slot.at(Mark::mapped).ms_since(slot.at(Mark::begun)),
                          std::max(lent_ms - times.compute_ms - times.unmap_ms, 0.0));
}

void FrameTimer::drain() { wait_until_delivered(ended_); }

void FrameTimer::abandon() {
  for (; delivered_ < ended_; ++delivered_) {
    FrameSample& sample = slot_of(delivered_).sample;
    sample.label.event += sample.label.event.empty() ? "untimed" : "; untimed";
    sink_(sample);
  }
}

void FrameTimer::wait_until_delivered(std::int64_t frames) {
  while (delivered_ < frames) {
    collect();
    std::this_thread::yield();
  }
}

}  // namespace spindrift
