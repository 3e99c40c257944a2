// A moment in a device's queue of work, read back later without waiting for it.
#pragma once

#include "core/clock.h"
#include "core/handle.h"

namespace spindrift {

class Timestamp : NonMovable {
 public:
  virtual ~Timestamp() = default;

  // Notes the time at which the device finishes what has been queued so far.
  virtual void mark() = 0;
  [[nodiscard]] virtual bool reached() const = 0;
  // Both must come from one device, and must have been reached.
  [[nodiscard]] virtual double ms_since(const Timestamp& earlier) const = 0;
};

// For a device whose work is done by the time the call that queued it returns.
class HostTimestamp : public Timestamp {
 public:
  void mark() override { time_ = Clock::now(); }
  [[nodiscard]] bool reached() const override { return true; }
  [[nodiscard]] double ms_since(const Timestamp& earlier) const override {
    return milliseconds(time_ - static_cast<const HostTimestamp&>(earlier).time_);
  }

 private:
  Clock::time_point time_;
};

}  // namespace spindrift
