// Lets a caller end a long call early.
#pragma once

#include <atomic>
#include <thread>

#include "compute/backend.h"
#include "core/clock.h"
#include "core/error.h"

namespace spindrift::capi {

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("the call was interrupted") {}
};

// The caller's function is asked on the caller's thread, though the work may be on another.
class Interruption {
 public:
  static constexpr auto interval = std::chrono::milliseconds(50);

  void set(int (*should_stop)(void*), void* user) {
    should_stop_ = should_stop;
    user_ = user;
  }
  [[nodiscard]] bool is_possible() const { return should_stop_ != nullptr; }
  [[nodiscard]] bool is_asking_here() const { return asking_ == std::this_thread::get_id(); }

  // These two are for the caller's thread.
  void begin_call();
  void ask_if_due();
  // For the work's thread. Throws Interrupted.
  void checkpoint();

  // For work that loses nothing if it stops between any two launches.
  template <class Work>
  void between_launches(Backend& backend, const Work& work) {
    if (is_possible()) backend.set_checkpoint([this] { checkpoint(); });
    const Handle<Backend*, clear> clearing(&backend);
    work();
  }

 private:
  static void clear(Backend* backend) { backend->set_checkpoint(nullptr); }

  int (*should_stop_)(void*) = nullptr;
  void* user_ = nullptr;
  std::thread::id caller_;
  std::atomic<std::thread::id> asking_;
  Clock::time_point due_;
  std::atomic<bool> stopped_ = false;
};

}  // namespace spindrift::capi
