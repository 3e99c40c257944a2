// Reads an option or an argument just as a parameter is read, so the two accept the same text and
// fail alike. Each function throws an InputError that names `what` and says what it takes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "params/parameter.h"

namespace spindrift {

std::int64_t whole_number(std::string_view what, std::string_view text, std::int64_t min,
                          std::int64_t max);
double real_number(std::string_view what, std::string_view text, Range range);
int device_number(std::string_view what, std::string_view text);

// The index of `text` among `choices`.
std::size_t choice(std::string_view what, std::string_view text, Choices choices);

// The one of `kinds` whose `name_of` is `text`. Empty for "auto".
template <class Kind, std::size_t count>
std::optional<Kind> choice_or_auto(std::string_view what, std::string_view text,
                                   const std::array<Kind, count>& kinds) {
  std::vector<std::string_view> names{"auto"};
  for (const Kind kind : kinds) names.push_back(name_of(kind));
  const std::size_t index = choice(what, text, names);
  return index > 0 ? std::optional(kinds.at(index - 1)) : std::nullopt;
}

}  // namespace spindrift
