#include "lab/movie.h"

#include "simulations/catalog.h"

namespace spindrift {

Movie::Movie(MoviePlan plan, const Settings& settings, Backend& backend)
    : plan_(std::move(plan)),
      writer_(frame_writer(plan_)),
      scene_(make_view(settings)),
      backend_(backend),
      canvas_(plan_.size),
      next_frame_(-plan_.skipped) {
  scene_->configure(backend, settings, plan_.size);
}

bool Movie::advance() {
  const bool all_drawn = next_frame_ == plan_.frames;
  if (writes_.size() >= (all_drawn ? 1 : writer_->width())) {
    if (writes_.front().wait_for(std::chrono::milliseconds(2)) == std::future_status::timeout)
      return false;
    writes_.front().get();
    writes_.pop_front();
  }
  if (!all_drawn) {
    draw_frame();
  } else if (writes_.empty() && !std::exchange(finishing_, true)) {
    writes_.push_back(std::async(std::launch::async, [this] { writer_->finish(); }));
  }
  return finishing_ && writes_.empty();
}

void Movie::draw_frame() {
  // From the start of the movie, so that a rate that does not divide the tick cannot drift.
  const auto time_of = [&](std::int64_t frame) {
    return SimTime(std::chrono::seconds(frame + plan_.skipped)) / plan_.rate;
  };
  const std::int64_t frame = next_frame_++;
  backend_.enter_thread();
  MappedBuffers buffers(scene_->shared_buffers());
  scene_->step(time_of(frame + 1) - time_of(frame));
  buffers.unmap();
  scene_->draw(canvas_);
  if (frame < 0) return glFinish();

  writes_.push_back(std::async(std::launch::async,
                               [this, frame, image = Image{canvas_.size(), canvas_.read_rgb()}] {
                                 writer_->write(frame, image);
                               }));
}

double Movie::progress() const {
  return static_cast<double>(next_frame_ + plan_.skipped) /
         static_cast<double>(plan_.frames + plan_.skipped + 1);
}

}  // namespace spindrift
