#include "params/parameter.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "core/error.h"
#include "core/text.h"
#include "params/palette.h"
#include "params/scene_entries.h"

namespace spindrift {
namespace {

std::optional<double> parse_number(std::string_view text, Type type) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return std::nullopt;

  const std::string suffix = lowercase(trim(text.substr(end - text.data())));
  if (type == Type::real) return suffix.empty() ? std::optional(number) : std::nullopt;
  if (!suffix.empty()) {
    const std::size_t power = std::string_view("kmg").find(suffix);
    if (suffix.size() > 1 || power == std::string_view::npos) return std::nullopt;
    return std::round(std::ldexp(number, 10 * static_cast<int>(power + 1)));
  }
  return number == std::floor(number) ? std::optional(number) : std::nullopt;
}

std::string_view strip(std::string_view text, char open, char close) {
  const bool wrapped = text.size() >= 2 && text.front() == open && text.back() == close;
  return wrapped ? text.substr(1, text.size() - 2) : text;
}

std::optional<Value> try_parse(const Parameter& parameter, std::string_view text) {
  if (parameter.type == Type::choice) {
    const auto choice = std::ranges::find(parameter.choices, lowercase(strip(text, '"', '"')));
    if (choice == parameter.choices.end()) return std::nullopt;
    return Value{static_cast<double>(choice - parameter.choices.begin())};
  }

  const std::vector<std::string_view> parts = split(strip(text, '[', ']'), ',');
  if (std::ssize(parts) > parameter.components) return std::nullopt;
  Value value = parameter.initial;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::optional<double> number = parse_number(parts[i], parameter.type);
    // Written this way round so that NaN fails.
    if (!(number && *number >= parameter.range.min && *number <= parameter.range.max)) {
      return std::nullopt;
    }
    value.at(i) = *number;
  }
  if (parts.size() == 1) std::fill_n(value.begin(), parameter.components, value[0]);
  return value;
}

// Only what a scene file can hold, and read back.
std::optional<Value> try_text(const Parameter& parameter, std::string_view typed,
                              const Path& folder) {
  std::string text(typed);
  if (parameter.type == Type::colours)
    return parse_colours(text).transform([](const Colours& each) { return Value(hex_text(each)); });
  if (parameter.type == Type::path && !text.empty() && text.size() <= Parameter::longest_text)
    text = std::filesystem::absolute(folder / text).lexically_normal().generic_string();
  const bool fits = text.size() <= Parameter::longest_text &&
                    std::ranges::count(text, '.') <= most_dots_a_line / 2;
  return fits && toml_comment(text) == text ? std::optional(Value(std::move(text))) : std::nullopt;
}

std::string number_text(double number, Type type) {
  if (number == 0) return "0";  // TOML would read -0 back as 0.
  return type == Type::integer ? formatted("{:.0f}", number) : decimal(number);
}

}  // namespace

Value Parameter::parse(std::string_view text, const Path& folder) const {
  if (const std::optional<Value> value =
          is_textual() ? try_text(*this, trim(text), folder) : try_parse(*this, trim(text)))
    return *value;
  throw InputError("{} cannot be '{}'; it takes {}", key, printable(text), allowed());
}

Value Parameter::in_range(Value value) const {
  if (type == Type::colours && !parse_colours(value.text)) return initial;
  if (is_textual()) return value;
  for (double& number : std::span(value).first(components)) {
    if (type != Type::real) number = std::round(number);
    number = std::clamp(number, range.min, range.max);
  }
  return value;
}

std::string Parameter::format(const Value& value) const {
  if (is_textual()) return value.text;
  if (type == Type::choice) return std::string(choices[static_cast<std::size_t>(value[0])]);
  std::string text = number_text(value[0], type);
  for (int i = 1; i < components; ++i) text += ", " + number_text(value.at(i), type);
  return text;
}

std::string Parameter::allowed() const {
  if (type == Type::reference) return "one of the scene's names, or nothing";
  if (type == Type::colours)
    return formatted("2 to {} colours, such as #102030 #ffe0c0", most_colours);
  if (is_textual()) {
    return formatted("{} in UTF-8, on one line and of up to {} bytes",
                     type == Type::path   ? "a path"
                     : type == Type::name ? "a name"
                                          : "a text",
                     longest_text);
  }
  if (type == Type::choice) return formatted("one of {}", join(choices, ", "));
  const char* noun = type == Type::integer ? "whole number" : "number";
  const auto bound = [&](double number) {
    return type == Type::integer ? number_text(number, type) : formatted("{:g}", number);
  };
  const std::string span = formatted("from {} to {}", bound(range.min), bound(range.max));
  if (components == 1) return formatted("a {} {}", noun, span);
  return formatted("up to {} {}s {}, with commas between", components, noun, span);
}

}  // namespace spindrift
