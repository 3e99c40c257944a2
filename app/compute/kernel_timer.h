// Times each kernel that a backend launches, without waiting for the device.
#pragma once

#include "compute/backend.h"

namespace spindrift {

// For one frame, on average.
struct KernelTime {
  std::string_view path;  // Or the name of a TimedStage.
  double launches = 0, ms = 0;
};

class KernelTimer : NonMovable {
 public:
  // Times the launches in its scope as one frame, unless an earlier frame's are still in flight.
  class Frame : NonMovable {
   public:
    explicit Frame(KernelTimer* timer);
    ~Frame();

   private:
    KernelTimer* timer_;
  };

  explicit KernelTimer(Backend& backend) : backend_(backend) {}

  // Fills `times` from the frames that have finished since the last call, slowest kernel first.
  // Leaves it as it is if there are none.
  void take(std::vector<KernelTime>& times);

 private:
  friend class Backend;
  void begin_launch(std::string_view path);
  void end_launch();
  // Returns whether nothing is left in flight.
  bool collect();

  struct TimedLaunch {
    std::string_view path;
    std::unique_ptr<Timestamp> start, end;
  };

  Backend& backend_;
  std::vector<TimedLaunch> launches_;  // The first `in_flight_` are in use.
  std::size_t in_flight_ = 0;
  std::vector<KernelTime> totals_;
  int frames_ = 0;
};

}  // namespace spindrift
