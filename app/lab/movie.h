// Runs a scene from its start at a fixed step, off screen, and saves its frames.
#pragma once

#include <deque>
#include <future>

#include "io/frame_writers.h"
#include "views/view.h"

namespace spindrift {

// It draws on the calling thread, and encodes on others.
class Movie final : public ExportTask {
 public:
  Movie(MoviePlan plan, const Settings& settings, Backend& backend);

  bool advance() override;
  [[nodiscard]] bool draws() const override { return true; }
  [[nodiscard]] double progress() const override;

 private:
  void draw_frame();
  // Both return false if they have gone only part of the way.
  bool play_until(SimTime time);
  bool expose(std::int64_t frame);

  MoviePlan plan_;
  std::unique_ptr<FrameWriter> writer_;
  std::unique_ptr<View> scene_;
  Backend& backend_;
  Canvas canvas_;
  ImageReader reader_;
  std::optional<Plate> plate_;  // Unless the canvas holds all that a frame needs.
  std::int64_t next_frame_;     // Below zero while frames are being skipped.
  bool has_trails_ = false;     // If so, skipped frames must be drawn too.
  bool finishing_ = false;
  std::deque<std::future<void>> writes_;  // Last, since they wait for their threads.
};

}  // namespace spindrift
