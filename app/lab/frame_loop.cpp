#include "lab/frame_loop.h"

#include "core/error.h"
#include "io/png.h"
#include "simulations/catalog.h"

namespace spindrift {

FrameLoop::FrameLoop(Lab& lab)
    : FrameRunner([this](const FrameSample& sample) {
        recent_.add(sample);
        pace_.learn(sample);
        forecast_.learn(sample);
        if (recorder_) recorder_->add(sample);
      }),
      lab_(lab) {}

FrameLoop::~FrameLoop() {
  if (recorder_) flush();
}

SimTime FrameLoop::step_after(Clock::duration elapsed) {
  const auto owed =
      std::chrono::duration_cast<SimTime>(std::min<Clock::duration>(elapsed, Pace::longest_hitch));
  return is_paced() ? pace_.step(frames(), owed, lab_.scene().simulation().substep()) : owed;
}

SimTime FrameLoop::step_towards(SimTime left) {
  left = std::min(left, 300 * fixed_step);
  return is_paced() ? pace_.leap(frames(), left, lab_.scene().simulation().substep()) : left;
}

bool FrameLoop::is_paced() {
  // Noise costs the same however far it moves.
  if (!type_of(lab_.running().settings).has(Output::Kind::attribute)) return false;
  const decltype(paced_work_) work(&lab_.backend(), lab_.scene().simulation().items());
  if (std::exchange(paced_work_, work) != work) pace_.forget(frames());
  return true;
}

void FrameLoop::run_frame(SimTime step, Display& display) {
  try {
    const Frame frame{lab_.running().settings.schema().scene, lab_.scene(), lab_.backend(),
                      lab_.canvas(), step};
    if (take_noted()) forecast_.forget(frames());
    if (lab_.running_scene().sends_jobs() && !forecast_.is_quick(frames(), step)) {
      run(frame, display, [this](const RunningScene::Job& job) { lab_.run(job); });
    } else {
      run(frame, display);
    }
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
  flush(!lab_.running_scene().is_busy());
  std::exchange(recorder_, nullptr)->finish();
}

void FrameLoop::check_recording() {
  try {
    if (!recorder_) return;
    recorder_->check();
    if (metadata_.add_backend(lab_.status().backend)) metadata_.write();
  } catch (const Error&) {
    recorder_.reset();
    throw;
  }
}

void FrameLoop::save_screenshot(const Path& path) const {
  write_png(path, {lab_.canvas().size(), lab_.canvas().read_rgb()});
}

}  // namespace spindrift
