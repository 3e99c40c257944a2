// A function of the distance from a galaxy's centre, tabulated.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace spindrift {

// Its radii are evenly spaced in their logarithm.
class RadialTable {
 public:
  static constexpr int size = 400;
  static constexpr double least = 1e-4, step = 0.03;

  static double radius(double index) { return least * std::exp(step * index); }
  static double index_of(double radius) {
    return std::clamp(std::log(radius / least) / step, 0.0, size - 1.001);
  }

  RadialTable() = default;
  // From a function of the index.
  template <class Function>
  explicit RadialTable(const Function& function) {
    for (int i = 0; i < size; ++i) values_.at(i) = function(i);
  }

  [[nodiscard]] double operator[](int index) const { return values_.at(index); }
  [[nodiscard]] double at(double radius) const {
    const double index = index_of(radius);
    const int below = static_cast<int>(index);
    return std::lerp(values_.at(below), values_.at(below + 1), index - below);
  }

  // The radius at which a rising function has this value.
  [[nodiscard]] double radius_of(double value) const {
    const auto above = std::lower_bound(values_.begin() + 1, values_.end() - 1, value);
    const double share = (value - above[-1]) / (*above - above[-1]);
    return radius(static_cast<double>(above - values_.begin() - 1) + share);
  }

  [[nodiscard]] RadialTable derivative() const {
    return RadialTable([&](int i) {
      const int below = std::max(i - 1, 0);
      const int above = std::min(i + 1, size - 1);
      return (values_.at(above) - values_.at(below)) / ((above - below) * step * radius(i));
    });
  }

  // From the centre out to each radius.
  [[nodiscard]] RadialTable integral() const {
    RadialTable sums;
    for (int i = 1; i < size; ++i) {
      const double mean = (values_.at(i - 1) * radius(i - 1) + values_.at(i) * radius(i)) / 2;
      sums.values_.at(i) = sums.values_.at(i - 1) + mean * step;
    }
    return sums;
  }

 private:
  std::array<double, size> values_{};
};

}  // namespace spindrift
