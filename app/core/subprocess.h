// Another program, fed through its standard input.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/handle.h"

namespace spindrift {

// Destroying it before `finish` kills the program.
class Subprocess : NonMovable {
 public:
  // The first word is looked up on the PATH. No shell sees any of them.
  explicit Subprocess(std::vector<std::string> words);
  ~Subprocess();

  // Both throw, with the program's own message, if it has failed.
  void write(std::span<const std::byte> bytes);
  void finish();
  // The start of all that it printed, once it has finished.
  [[nodiscard]] const std::string& messages() const { return messages_; }

 private:
  std::string name_, messages_;
  int id_ = 0, socket_ = -1;
};

// In the program that $VISUAL names, or else the desktop's choice. It outlives this process.
void open_in_editor(const std::filesystem::path& path);

}  // namespace spindrift
