// Asks after work on another thread, without waiting for it.
#pragma once

#include <future>

namespace spindrift {

template <class Future>
bool is_ready(const Future& future) {
  return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace spindrift
