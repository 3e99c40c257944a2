#include "scenes/frame_loop.h"

#include "core/error.h"
#include "export/png.h"
#include "scenes/catalog.h"

namespace spindrift {

FrameLoop::FrameLoop(Lab& lab)
    : FrameRunner([this](const FrameSample& sample) {
        recent_.add(sample);
        pace_.learn(sample);
        if (recorder_) recorder_->add(sample);
      }),
      lab_(lab) {}

FrameLoop::~FrameLoop() {
  if (recorder_) flush();
}

SimTime FrameLoop::step_after(Clock::duration elapsed) {
  const auto owed =
      std::chrono::duration_cast<SimTime>(std::min<Clock::duration>(elapsed, Pace::longest_hitch));
  // Noise costs the same however far it moves.
  if (type_of(lab_.running().settings).simulate == nullptr) return owed;
  const decltype(paced_work_) work(&lab_.backend(), lab_.scene().items());
  if (std::exchange(paced_work_, work) != work) pace_.forget(frames());
  return pace_.step(frames(), owed);
}

void FrameLoop::run_frame(SimTime step, Display& display) {
  try {
    run({lab_.running().settings.schema().scene, lab_.scene(), lab_.backend(), lab_.canvas(), step},
        display);
    lab_.confirm();
  } catch (const Error& error) {
    flush();
    note("failure");
    note(lab_.recover(error));
    skip_gap();
  }
}

void FrameLoop::start_recording(const Path& path, std::optional<bool> vsync) {
  require_writable(path);
  metadata_ = Metadata(metadata_path(path), lab_, vsync);
  metadata_.write();
  recorder_ = std::make_unique<Recorder>(path, frames());
}

void FrameLoop::stop_recording() {
  if (!recorder_) return;
  flush();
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

}  // namespace spindrift
