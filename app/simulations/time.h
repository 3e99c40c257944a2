// Simulated time.
#pragma once

#include <chrono>
#include <cstdint>

namespace spindrift {

// Whole ticks, so that N steps equal N times one step. Every common frame rate divides the tick.
using SimTime = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

inline constexpr SimTime fixed_step = SimTime(std::chrono::seconds(1)) / 60;

inline double seconds(SimTime time) { return std::chrono::duration<double>(time).count(); }

inline SimTime sim_time(double seconds) {
  return std::chrono::round<SimTime>(std::chrono::duration<double>(seconds));
}

// Turns the time between frames into whole fixed steps, which run ahead of it by less than one.
class StepClock {
 public:
  // Returns how many steps to take.
  std::uint32_t advance(SimTime time) {
    const std::int64_t steps = (time - lead_ + fixed_step - SimTime(1)) / fixed_step;
    lead_ += steps * fixed_step - time;
    return static_cast<std::uint32_t>(steps);
  }
  [[nodiscard]] SimTime lead() const { return lead_; }

 private:
  SimTime lead_{};
};

// A value that grows with time at a rate that a slider may change without making it jump.
class Drift {
 public:
  void set_rate(double per_second) {
    if (per_second == rate_) return;
    base_ = value();
    elapsed_ = {};
    rate_ = per_second;
  }
  void scale(double factor) {
    if (factor == 1) return;
    base_ = value() * factor;
    elapsed_ = {};
  }
  void advance(SimTime step) { elapsed_ += step; }
  [[nodiscard]] double value() const { return base_ + seconds(elapsed_) * rate_; }

 private:
  double base_ = 0, rate_ = 0;
  SimTime elapsed_{};
};

}  // namespace spindrift
