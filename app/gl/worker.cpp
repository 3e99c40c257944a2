#include "gl/worker.h"

#include "gl/objects.h"

namespace spindrift {

Worker::Worker(gl::Context& context)
    : thread_([this, &context](const std::stop_token& stop) {
        context.enter_background();
        run(stop);
        context.leave_background();
      }) {}

void Worker::finish_gl() { glFinish(); }

void Worker::enqueue(std::function<void()> job) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  wake_.notify_one();
}

void Worker::run(const std::stop_token& stop) {
  while (true) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, stop, [&] { return !jobs_.empty(); });
    if (stop.stop_requested()) return;
    const std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job();
  }
}

}  // namespace spindrift
