// The kinds of failure, each with a message meant for the user: one line for each thing that is
// wrong.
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

// A user's kernel has been stopped as it ran. The device is unharmed.
class KernelStopped : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace spindrift
