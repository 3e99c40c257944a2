#include "ui/scene_thread.h"

#include "gl/objects.h"

#include <GLFW/glfw3.h>  // After gl/api.h, which must be the first to declare OpenGL.

namespace spindrift::ui {

SceneThread::SceneThread(Window& window, Lab& lab, std::function<void()> attend)
    : lab_(lab), attend_(std::move(attend)), worker_(window.spare_context()) {
  lab.send_jobs_to([this](const RunningScene::Job& job) { run(job); });
}

void SceneThread::run(const RunningScene::Job& job) {
  gl::unbind_everything();
  const gl::Fence handed_over = gl::make_fence();
  glFlush();
  std::future<std::exception_ptr> ended = worker_.post([&] {
    std::exception_ptr failure;
    gl::wait_for(handed_over);
    there_.before_drawing();
    there_.before_computing();
    try {
      job();
    } catch (...) {
      failure = std::current_exception();
    }
    gl::unbind_everything();
    return failure;
  });

  // Most jobs are over before a frame of the panels alone would be worth drawing.
  if (ended.wait_for(std::chrono::milliseconds(12)) == std::future_status::timeout) {
    worker_.post([] { return glfwPostEmptyEvent(), true; });
    try {
      while (!is_ready(ended)) attend_();
    } catch (...) {
      ended.wait();  // The job refers to its caller's variables.
      throw;
    }
  }
  here_.before_drawing();
  here_.before_computing();
  if (const std::exception_ptr failure = ended.get()) std::rethrow_exception(failure);
}

}  // namespace spindrift::ui
