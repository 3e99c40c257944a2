// The two kinds of failure, each with a one-line message meant for the user.
#pragma once

#include <stdexcept>
#include <utility>

#include "core/format.h"

namespace spindrift {

// Something failed while running.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(std::format_string<Args...> format, Args&&... args)
      : std::runtime_error(formatted(format, std::forward<Args>(args)...)) {}
};

// The user asked for something that cannot be right, and can put it right.
class InputError : public Error {
 public:
  using Error::Error;
};

}  // namespace spindrift
