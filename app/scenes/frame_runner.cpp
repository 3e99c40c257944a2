#include "scenes/frame_runner.h"

#include "core/error.h"

namespace spindrift {

void FrameRunner::run(const Frame& frame, Display& display) {
  follow(frame.backend);
  const KernelTimer::Frame timed(timing_kernels_ ? &*kernel_timer_ : nullptr);

  timer_.mark(Mark::released);
  timer_.mark(Mark::begun);
  MappedBuffers buffers(frame.scene.shared_buffers());
  timer_.mark(Mark::mapped);
  frame.scene.step(frame.step);
  timer_.mark(Mark::computed);
  buffers.unmap();
  timer_.mark(Mark::unmapped);

  timer_.mark(Mark::drawing);
  frame.scene.draw(frame.canvas);
  display.show_picture(frame.canvas);
  timer_.mark(Mark::drawn);
  display.draw_ui();
  timer_.mark(Mark::ui_drawn);

  display.present();
  pacer_.end_frame();
  const BackendInfo& info = frame.backend.info();
  timer_.end_frame({frame.scene_name, name_of(info.kind), name_of(info.transfer),
                    frame.scene.items(), std::exchange(event_, {})});
  timer_.collect();
}

void FrameRunner::note(std::string_view event) {
  if (!event.empty()) event_.append(event_.empty() ? "" : "; ").append(event);
}

void FrameRunner::drain() {
  glFinish();
  if (backend_ != nullptr) backend_->finish();
  timer_.drain();
}

void FrameRunner::flush() {
  try {
    drain();
  } catch (const Error&) {
    timer_.abandon();
  }
}

void FrameRunner::take_kernel_times(std::vector<KernelTime>& times) {
  if (kernel_timer_) kernel_timer_->take(times);
}

void FrameRunner::follow(Backend& backend) {
  if (std::exchange(backend_, &backend) == &backend) return;
  timer_.use_backend([&backend] { return backend.make_timestamp(); });
  kernel_timer_.emplace(backend);
}

}  // namespace spindrift
