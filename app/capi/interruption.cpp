#include "capi/interruption.h"

namespace spindrift::capi {

void Interruption::begin_call() {
  stopped_.store(false, std::memory_order_relaxed);
  if (!is_possible()) return;
  caller_ = std::this_thread::get_id();
  due_ = Clock::now() + interval;
}

void Interruption::ask_if_due() {
  if (!is_possible() || stopped_ || Clock::now() < due_) return;
  asking_ = caller_;
  stopped_ = should_stop_(user_) != 0;
  asking_ = std::thread::id();
  due_ = Clock::now() + interval;
}

void Interruption::checkpoint() {
  if (std::this_thread::get_id() == caller_) ask_if_due();
  if (stopped_) throw Interrupted();
}

}  // namespace spindrift::capi
