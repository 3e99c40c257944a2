#include "lab/running_scene.h"

namespace spindrift {

void RunningScene::run(const Job& job) {
  std::exception_ptr failure;
  try {
    if (!elsewhere_) {
      job();
    } else {
      keep_picture();
      busy_ = true;
      elsewhere_([&] {
        if (backend_ != nullptr) backend_->enter_thread();
        job();
      });
    }
  } catch (...) {
    failure = std::current_exception();
  }
  busy_ = false;
  take_status();
  if (failure) std::rethrow_exception(failure);
}

void RunningScene::change_over(std::unique_ptr<View> fresh, Backend& backend,
                               const Settings& settings) {
  backend.enter_thread();
  (fresh ? fresh : view_)->load(backend, settings, canvas_->size());
  if (fresh) view_ = std::move(fresh);
  backend_ = &backend;
  set_effort(effort_);
}

void RunningScene::set_effort(Effort effort) {
  effort_ = effort;
  view_->simulation().set_effort(effort);
}

void RunningScene::replace_canvas(Canvas canvas) {
  canvas_ = std::move(canvas);
  canvas_is_whole_ = false;
}

void RunningScene::end_frame() {
  canvas_is_whole_ = true;
  take_status();
}

const Canvas* RunningScene::picture() const {
  if (canvas_is_whole_) return &*canvas_;
  return kept_ ? &*kept_ : nullptr;
}

void RunningScene::keep_picture() {
  if (!std::exchange(canvas_is_whole_, false)) return;
  if (!kept_ || kept_->size() != canvas_->size()) kept_.emplace(canvas_->size());
  canvas_->copy_onto(*kept_);
}

void RunningScene::take_status() {
  if (!view_) return;
  status_.backend = backend_->info();
  status_.items = view_->simulation().items();
  status_.time = view_->time();
  status_.viewpoint = view_->viewpoint();
  status_.readings =
      view_->probe() != nullptr ? std::optional(view_->probe()->readings()) : std::nullopt;
}

}  // namespace spindrift
