#include "timing/recent_frames.h"

#include <algorithm>

#include "timing/statistics.h"

namespace spindrift {

void RecentFrames::add(const FrameSample& sample) {
  ring_.at(added_++ % capacity) = sample;
  if (!sample.label.event.empty()) last_event_ = added_;
}

std::size_t RecentFrames::since_event() const {
  return std::min(std::max<std::size_t>(added_ - last_event_, 1), size());
}

std::span<double> RecentFrames::newest(double FrameTimes::* stage, std::size_t count) const {
  count = std::min(count, size());
  for (std::size_t age = 0; age < count; ++age) values_[count - 1 - age] = at_age(age).times.*stage;
  return std::span(values_).first(count);
}

FrameTimes RecentFrames::medians(std::size_t count) const {
  return median_times([&](double FrameTimes::* stage) { return newest(stage, count); });
}

}  // namespace spindrift
