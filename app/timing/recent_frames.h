// The last few seconds of frame times, for the graph and the closing summary.
#pragma once

#include <algorithm>
#include <array>

#include "timing/frame_sample.h"
#include "timing/statistics.h"

namespace spindrift {

class RecentFrames {
 public:
  static constexpr std::size_t capacity = 600;

  void add(const FrameTimes& times) { ring_.at(added_++ % capacity) = times; }

  [[nodiscard]] std::size_t size() const { return std::min(added_, capacity); }
  // Age 0 is the newest.
  [[nodiscard]] const FrameTimes& at_age(std::size_t age) const {
    return ring_.at((added_ - 1 - age) % capacity);
  }

  // The value that `share` of the newest `count` frames do not exceed: 0.5 gives the median.
  [[nodiscard]] double quantile(double FrameTimes::*stage, double share,
                                std::size_t count = capacity) const {
    count = std::min(count, size());
    if (count == 0) return 0;
    std::array<double, capacity> values{};
    for (std::size_t age = 0; age < count; ++age) values.at(age) = at_age(age).*stage;
    return spindrift::quantile(std::span(values.data(), count), share);
  }

 private:
  std::array<FrameTimes, capacity> ring_{};
  std::size_t added_ = 0;
};

}  // namespace spindrift
