// A virtual X display with a mouse and a keyboard.
#pragma once

#include <optional>

#include "support/process.h"

namespace spindrift::test {

class Desktop {
 public:
  // Starts Xvfb, unless SPINDRIFT_TEST_DISPLAY names a display to use.
  Desktop();

  [[nodiscard]] const std::string& display() const { return display_; }

  // Runs xdotool with these arguments and returns what it printed.
  std::string xdotool(const std::string& arguments) const;  // NOLINT(*-use-nodiscard)
  // How many different ones the screen shows.
  [[nodiscard]] std::size_t colours() const;
  // Drags a file onto a window, as a file manager would.
  void drop(const Path& file, unsigned long window) const;

 private:
  Folder folder_;
  std::optional<Process> server_;
  std::string display_;
};

}  // namespace spindrift::test
