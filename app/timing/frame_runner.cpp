#include "timing/frame_runner.h"

#include "core/error.h"

namespace spindrift {

constexpr std::string_view between_events = "; ";

void FrameRunner::run(const Frame& frame, Display& display) {
  follow(frame.backend);
  const KernelTimer::Frame timed(timing_kernels_ ? &*kernel_timer_ : nullptr);

  frame.scene.cue(frame.step);
  timer_.mark(Mark::released);
  timer_.mark(Mark::begun);
  MappedBuffers buffers(frame.scene.shared_buffers());
  timer_.mark(Mark::mapped);
  frame.scene.play();
  timer_.mark(Mark::computed);
  buffers.unmap();
  timer_.mark(Mark::unmapped);

  timer_.mark(Mark::drawing);
  frame.scene.draw(frame.canvas);
  show(frame, display);
  end(frame, std::exchange(event_, {}));
  kernels_elsewhere_.clear();
}

// Contexts do not share their timers, so the other thread has a runner of its own.
void FrameRunner::run(const Frame& frame, Display& display, const Elsewhere& elsewhere) {
  follow(frame.backend);
  const std::size_t noted_before = event_.size();
  FrameTimes times;
  std::vector<KernelTime> kernels;
  elsewhere([&, timing_kernels = timing_kernels_] {
    FrameRunner runner([&](const FrameSample& sample) { times = sample.times; });
    runner.time_kernels(timing_kernels);
    Display nowhere;
    runner.run(frame, nowhere);
    const Clock::time_point queued = Clock::now();
    runner.drain();
    times.present_ms = milliseconds(Clock::now() - queued);
    runner.take_kernel_times(kernels);
  });
  kernels_elsewhere_ = std::move(kernels);

  timer_.take_scene_times(times);
  timer_.mark(Mark::drawing);
  show(frame, display);
  // What was noted while it ran belongs to the next frame.
  std::string event = event_.substr(0, noted_before);
  event_.erase(0, noted_before > 0 ? noted_before + between_events.size() : 0);
  end(frame, std::move(event));
}

void FrameRunner::show(const Frame& frame, Display& display) {
  display.show_picture(frame.canvas);
  timer_.mark(Mark::drawn);
  display.draw_ui();
  timer_.mark(Mark::ui_drawn);
  display.present();
  pacer_.end_frame();
}

void FrameRunner::end(const Frame& frame, std::string event) {
  const BackendInfo& info = frame.backend.info();
  timer_.end_frame({frame.scene_name, name_of(info.kind), name_of(info.transfer),
                    frame.scene.simulation().items(), std::move(event)});
  timer_.collect();
}

void FrameRunner::note(std::string_view event) {
  if (event.empty()) return;
  event_.append(event_.empty() ? "" : between_events).append(event);
  noted_ = true;
}

void FrameRunner::drain() {
  glFinish();
  if (backend_ != nullptr) backend_->finish();
  timer_.drain();
}

void FrameRunner::flush(bool with_backend) {
  try {
    with_backend ? drain() : timer_.drain();
  } catch (const Error&) {
    timer_.abandon();
  }
}

void FrameRunner::take_kernel_times(std::vector<KernelTime>& times) {
  if (kernel_timer_) kernel_timer_->take(times);
  if (!kernels_elsewhere_.empty()) times = kernels_elsewhere_;
}

void FrameRunner::follow(Backend& backend) {
  if (std::exchange(backend_, &backend) == &backend) return;
  timer_.use_backend([&backend] { return backend.make_timestamp(); });
  kernel_timer_.emplace(backend);
}

}  // namespace spindrift
