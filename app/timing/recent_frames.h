// The last few thousand frames' times, for the window and the closing summary.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "timing/frame_sample.h"

namespace spindrift {

class RecentFrames {
 public:
  static constexpr std::size_t capacity = 8192;

  void add(const FrameSample& sample);

  [[nodiscard]] std::size_t size() const { return std::min(added_, capacity); }
  // How many of them came after the last event, or at least the newest.
  [[nodiscard]] std::size_t since_event() const;
  // Age 0 is the newest.
  [[nodiscard]] const FrameSample& at_age(std::size_t age) const {
    return ring_.at((added_ - 1 - age) % capacity);
  }

  // One stage of the newest `count` frames, oldest first. It lasts until the next call.
  [[nodiscard]] std::span<double> newest(double FrameTimes::* stage, std::size_t count) const;
  // Of each stage on its own, over the newest `count` frames.
  [[nodiscard]] FrameTimes medians(std::size_t count = capacity) const;

 private:
  std::vector<FrameSample> ring_{capacity};
  mutable std::vector<double> values_ = std::vector<double>(capacity);
  std::size_t added_ = 0, last_event_ = 0;
};

}  // namespace spindrift
