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
    if (slot.backend_generation != backend_generation_) {
      std::generate_n(slot.stamps.begin(), backend_marks, make_backend_timestamp_);
      slot.backend_generation = backend_generation_;
    }
  }
  slot.stamps.at(static_cast<std::size_t>(mark))->mark();
  if (mark == Mark::ui_drawn) presenting_ = Clock::now();
}

void FrameTimer::end_frame(FrameLabel label) {
  const Clock::time_point end = Clock::now();
  const FrameTimes times{.frame_ms = milliseconds(end - start_),
                         .cpu_ms = milliseconds(presenting_ - start_),
                         .present_ms = milliseconds(end - presenting_)};
  slot_of(ended_).sample = {ended_, std::exchange(start_, end), times, std::move(label)};
  ++ended_;
}

void FrameTimer::collect() {
  for (; delivered_ < ended_; ++delivered_) {
    Slot& slot = slot_of(delivered_);
    const auto stamp = [&](Mark mark) -> const Timestamp& {
      return *slot.stamps.at(static_cast<std::size_t>(mark));
    };
    // Each queue runs in order, so its last mark speaks for the others.
    if (!stamp(Mark::ui_drawn).reached() || !stamp(Mark::unmapped).reached()) return;

    FrameTimes& times = slot.sample.times;
    times.compute_ms = stamp(Mark::computed).ms_since(stamp(Mark::mapped));
    times.unmap_ms = stamp(Mark::unmapped).ms_since(stamp(Mark::computed));
    times.render_ms = stamp(Mark::drawn).ms_since(stamp(Mark::drawing));
    times.ui_ms = stamp(Mark::ui_drawn).ms_since(stamp(Mark::drawn));
    // Mapping waits for the last frame's drawing too. That wait is not the hand-over's cost, which
    // must fit in the time for which OpenGL was without the buffers.
    const double lent_ms = stamp(Mark::drawing).ms_since(stamp(Mark::released));
    times.map_ms = std::min(stamp(Mark::mapped).ms_since(stamp(Mark::begun)),
                            std::max(lent_ms - times.compute_ms - times.unmap_ms, 0.0));
    sink_(slot.sample);
  }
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
