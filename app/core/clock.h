// The host's clock, in the milliseconds that all timings use.
#pragma once

#include <chrono>

namespace spindrift {

using Clock = std::chrono::steady_clock;

inline double milliseconds(Clock::duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

}  // namespace spindrift
