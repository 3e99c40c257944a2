// A share that a simulation measures of itself, such as its drift in energy, with its history.
#pragma once

#include <array>
#include <span>
#include <string_view>

namespace spindrift {

class Gauge {
 public:
  static constexpr std::size_t capacity = 128;

  Gauge() = default;
  Gauge(std::string_view label, std::string_view meaning) : name(label), help(meaning) {}

  // When the history is full, every other value goes, so that it always reaches back to the first.
  void add(double value) {
    if (count_ == capacity) {
      for (count_ = 0; count_ < capacity / 2; ++count_) values_.at(count_) = values_.at(2 * count_);
      every_ *= 2;
    }
    latest_ = value;
    if (added_++ % every_ == 0) values_.at(count_++) = static_cast<float>(value);
  }
  [[nodiscard]] std::span<const float> history() const { return std::span(values_).first(count_); }
  [[nodiscard]] double latest() const { return latest_; }

  std::string_view name, help;

 private:
  std::array<float, capacity> values_{};
  std::size_t count_ = 0, added_ = 0, every_ = 1;
  double latest_ = 0;
};

}  // namespace spindrift
