// A thread with a shared OpenGL context, for the slow work that must not freeze the window.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <thread>

#include "core/future.h"
#include "gl/context.h"

namespace spindrift {

// Runs jobs in order. Destroying it finishes the job in hand and drops the rest.
class Worker : NonMovable {
 public:
  explicit Worker(gl::Context& context);

  // Any OpenGL objects that the job makes are complete by the time its result is ready.
  template <class Job>
  auto post(const Job& job) {
    const auto task = std::make_shared<std::packaged_task<decltype(job())()>>([job] {
      auto result = job();
      finish_gl();
      return result;
    });
    auto result = task->get_future();
    enqueue([task] { (*task)(); });
    return result;
  }

 private:
  static void finish_gl();
  void enqueue(std::function<void()> job);
  void run(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<std::function<void()>> jobs_;
  std::jthread thread_;  // Last, so that it stops before the rest is destroyed.
};

}  // namespace spindrift
