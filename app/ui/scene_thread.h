// Runs the lab's slow jobs on another thread, so that the panels go on answering.
#pragma once

#include "gl/rebinder.h"
#include "lab/lab.h"
#include "ui/window.h"

namespace spindrift::ui {

class SceneThread : NonMovable {
 public:
  // While a job runs, `attend` is called again and again on this thread. It should wait for the
  // window's events, and the end of the job is one.
  SceneThread(Window& window, Lab& lab, std::function<void()> attend);
  ~SceneThread() { lab_.send_jobs_to(nullptr); }

  // For `attend` to call before it draws.
  void prepare_to_draw() { here_.before_drawing(); }

 private:
  void run(const RunningScene::Job& job);

  Lab& lab_;
  std::function<void()> attend_;
  gl::Rebinder here_, there_;
  Worker worker_;
};

}  // namespace spindrift::ui
