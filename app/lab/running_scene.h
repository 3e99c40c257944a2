// The scene that is running, and what may be known of it while another thread has it.
#pragma once

#include "timing/frame_runner.h"

namespace spindrift {

// As the scene was when it was last at rest.
struct SceneStatus {
  BackendInfo backend{};
  std::int64_t items = 0;
  SimTime time{};                      // Since it began.
  std::optional<Viewpoint> viewpoint;  // Of a camera that orbits.
  std::optional<Readings> readings;    // Of a grid.
};

class RunningScene {
 public:
  using Job = std::function<void()>;

  // From now on jobs go to it, or with null they are run on the spot. While it waits for one, it
  // may call anything of the lab's that does not need the scene to be at rest.
  void send_jobs_to(FrameRunner::Elsewhere elsewhere) { elsewhere_ = std::move(elsewhere); }
  [[nodiscard]] bool sends_jobs() const { return elsewhere_ != nullptr; }
  // For work on the scene or its backend that may be slow. Throws what the job throws.
  void run(const Job& job);
  [[nodiscard]] bool is_busy() const { return busy_; }

  // These two are for jobs. If they throw, nothing has changed. `fresh` takes the scene's place,
  // unless it is null.
  void change_over(std::unique_ptr<View> fresh, Backend& backend, const Settings& settings);
  void configure(const Settings& settings, glm::ivec2 size) {
    view_->load(*backend_, settings, size);
  }
  // For this scene and those that follow. Only at rest.
  void set_effort(Effort effort);
  [[nodiscard]] Effort effort() const { return effort_; }
  void replace_canvas(Canvas canvas);
  // Call when the canvas holds a whole frame.
  void end_frame();

  // Only at rest, or in a job.
  [[nodiscard]] View& view() const { return *view_; }
  [[nodiscard]] Backend& backend() const { return *backend_; }

  // At any time.
  [[nodiscard]] bool has_canvas() const { return canvas_.has_value(); }
  [[nodiscard]] const Canvas& canvas() const { return *canvas_; }
  [[nodiscard]] const SceneStatus& status() const { return status_; }
  // The last whole frame, or null before the first.
  [[nodiscard]] const Canvas* picture() const;

 private:
  void keep_picture();
  void take_status();

  FrameRunner::Elsewhere elsewhere_;
  bool busy_ = false;
  Effort effort_;
  Backend* backend_ = nullptr;
  std::optional<Canvas> canvas_;
  std::optional<Canvas> kept_;  // A copy of the last frame, since a job may draw over the canvas.
  bool canvas_is_whole_ = false;
  std::unique_ptr<View> view_;
  SceneStatus status_;
};

}  // namespace spindrift
