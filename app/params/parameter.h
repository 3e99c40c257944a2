// The one description of a parameter, from which come its widget, its --set and its line in a file.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "core/files.h"

namespace spindrift {

// Up to four numbers, or a text. Integers and the index of a choice are held exactly.
struct Value : std::array<double, 4> {
  Value(double x = 0, double y = 0, double z = 0, double w = 0) : array{x, y, z, w} {}
  explicit Value(std::string words) : array{}, text(std::move(words)) {}
  bool operator==(const Value&) const = default;

  std::string text;
};

// A path is absolute, or empty. A name is a text that no other name in the scene has, and a
// reference is one of the names, or empty. Colours are like "#102030 #ffe0c0".
enum class Type { integer, real, choice, text, colours, path, name, reference };

// How a slider spreads its range. The last two have no ends: a drag adds, or it multiplies.
enum class Scale { linear, logarithmic, unbounded, magnitude };

struct Range {
  double min = 0, max = 1;
  Scale scale = Scale::linear;
};

using Choices = std::span<const std::string_view>;

struct Parameter {
  static constexpr std::size_t longest_text = 1023;

  std::string key;  // "section.name"
  std::string_view label{};
  std::string_view help{};
  Type type = Type::real;
  int components = 1;
  Range range{};
  Choices choices{};
  Value initial{};
  std::string_view axes{};          // A letter for each of its numbers, if they are axes.
  bool is_colour = false;           // Whether its three numbers are red, green and blue.
  std::string_view refuses_keys{};  // The reason, if it does.

  [[nodiscard]] std::string_view name() const {
    return std::string_view(key).substr(key.find('.') + 1);
  }

  [[nodiscard]] bool is_textual() const { return type >= Type::text; }
  [[nodiscard]] bool is_numeric() const { return type < Type::choice; }

  // Reads what a person types. One number stands for every component; a short list leaves the
  // rest at their defaults. A relative path starts from `folder`, or else from the working one.
  // Throws InputError, naming what is allowed.
  [[nodiscard]] Value parse(std::string_view text, const Path& folder = {}) const;
  // The nearest that is allowed.
  [[nodiscard]] Value in_range(Value value) const;
  // Text that `parse` turns back into exactly this value.
  [[nodiscard]] std::string format(const Value& value) const;
  // "a whole number from 1 to 16"
  [[nodiscard]] std::string allowed() const;
};

}  // namespace spindrift
