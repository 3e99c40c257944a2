// The one description of a parameter, from which come its widget, its --set and its line in a file.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

namespace spindrift {

// Integers and the index of a choice are held exactly.
using Value = std::array<double, 4>;

enum class Type { integer, real, choice };

// How a slider spreads its range.
enum class Scale { linear, logarithmic, unbounded };

struct Range {
  double min = 0, max = 1;
  Scale scale = Scale::linear;
};

using Choices = std::span<const std::string_view>;

struct Parameter {
  std::string key;  // "section.name"
  std::string_view label{};
  std::string_view help{};
  Type type = Type::real;
  int components = 1;
  Range range{};
  Choices choices{};
  Value initial{};

  [[nodiscard]] std::string_view name() const {
    return std::string_view(key).substr(key.find('.') + 1);
  }

  // Reads what a person types. One number stands for every component; a short list leaves the
  // rest at their defaults. Throws InputError, naming what is allowed.
  [[nodiscard]] Value parse(std::string_view text) const;
  // The nearest that is allowed.
  [[nodiscard]] Value in_range(Value value) const;
  // Text that `parse` turns back into exactly this value.
  [[nodiscard]] std::string format(const Value& value) const;
  // "a whole number from 1 to 16"
  [[nodiscard]] std::string allowed() const;
};

}  // namespace spindrift
