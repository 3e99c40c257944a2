// What is wrong with a user's kernel, by line.
#pragma once

#include <set>
#include <stdexcept>
#include <string>

#include "core/format.h"

namespace spindrift::language {

// The code that Spindrift adds to a user's has its lines numbered from here on.
inline constexpr int first_added_line = 1'000'000;

// Line 0 stands for the whole file.
using Mistakes = std::set<std::pair<int, std::string>>;

// One after which the reading cannot go on.
struct Mistake : std::runtime_error {
  template <class... Args>
  Mistake(int at, std::format_string<Args...> cause, Args&&... args)
      : std::runtime_error(formatted(cause, std::forward<Args>(args)...)), line(at) {}
  int line;
};

}  // namespace spindrift::language
