#include "params/typed.h"

namespace spindrift {

std::int64_t whole_number(std::string_view what, std::string_view text, std::int64_t min,
                          std::int64_t max) {
  const Parameter parameter{.key = std::string(what),
                            .type = Type::integer,
                            .range = {static_cast<double>(min), static_cast<double>(max)}};
  return static_cast<std::int64_t>(parameter.parse(text)[0]);
}

double real_number(std::string_view what, std::string_view text, Range range) {
  return Parameter{.key = std::string(what), .range = range}.parse(text)[0];
}

int device_number(std::string_view what, std::string_view text) {
  return static_cast<int>(whole_number(what, text, 0, 255));
}

std::size_t choice(std::string_view what, std::string_view text, Choices choices) {
  const Parameter parameter{.key = std::string(what), .type = Type::choice, .choices = choices};
  return static_cast<std::size_t>(parameter.parse(text)[0]);
}

}  // namespace spindrift
