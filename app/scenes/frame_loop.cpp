#include "scenes/frame_loop.h"

#include "core/error.h"
#include "export/png.h"

namespace spindrift {

FrameLoop::FrameLoop(Lab& lab)
    : lab_(lab), timer_(gl::make_timestamp, [this](const FrameSample& sample) {
        recent_.add(sample.times);
        if (recorder_) recorder_->add(sample);
      }) {}

FrameLoop::~FrameLoop() {
  try {
    if (recorder_) drain();
  } catch (const Error&) {
    // The device is lost. The recording keeps every frame before that.
  }
}

void FrameLoop::run_frame(SimTime step, Display& display) {
  follow_backend();
  Scene& scene = lab_.scene();

  timer_.mark(Mark::begun);
  MappedBuffers buffers(scene.shared_buffers());
  timer_.mark(Mark::mapped);
  scene.step(step);
  timer_.mark(Mark::computed);
  buffers.unmap();
  timer_.mark(Mark::unmapped);

  timer_.mark(Mark::drawing);
  scene.draw(lab_.canvas());
  display.show_picture(lab_.canvas());
  timer_.mark(Mark::drawn);
  display.draw_ui();
  timer_.mark(Mark::ui_drawn);

  display.present();
  pacer_.end_frame();
  timer_.end_frame(take_label());
  timer_.collect();
}

void FrameLoop::note(std::string_view event) {
  if (!event.empty()) event_.append(event_.empty() ? "" : "; ").append(event);
}

void FrameLoop::drain() {
  glFinish();
  if (lab_.is_running()) lab_.backend().finish();
  timer_.drain();
}

void FrameLoop::start_recording(const Path& path, std::optional<bool> vsync) {
  require_writable(path);
  metadata_ = Metadata(metadata_path(path), lab_, vsync);
  metadata_.write();
  recorder_ = std::make_unique<Recorder>(path, frames());
}

void FrameLoop::stop_recording() {
  if (!recorder_) return;
  timer_.drain();
  std::exchange(recorder_, nullptr)->finish();
}

void FrameLoop::check_recording() {
  try {
    if (!recorder_) return;
    recorder_->check();
    if (metadata_.add_backend(lab_.backend().info())) metadata_.write();
  } catch (const Error&) {
    recorder_.reset();
    throw;
  }
}

void FrameLoop::save_screenshot(const Path& path) const {
  write_png(path, {lab_.canvas().size(), lab_.canvas().read_rgb()});
}

void FrameLoop::follow_backend() {
  Backend& backend = lab_.backend();
  if (std::exchange(timed_backend_, &backend) == &backend) return;
  timer_.use_backend([&backend] { return backend.make_timestamp(); });
}

FrameLabel FrameLoop::take_label() {
  const BackendInfo& info = lab_.backend().info();
  return {lab_.running().settings.schema().scene, name_of(info.kind), name_of(info.transfer),
          lab_.scene().items(), std::exchange(event_, {})};
}

}  // namespace spindrift
