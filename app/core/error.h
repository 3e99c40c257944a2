// The two kinds of failure, each with a one-line message meant for the user.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace spindrift {

// Something failed while running.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// The user asked for something that cannot be right, and can put it right.
class InputError : public Error {
 public:
  using Error::Error;
};

}  // namespace spindrift
