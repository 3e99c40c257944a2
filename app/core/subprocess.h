// Another program, fed through its standard input.
#pragma once

#include <filesystem>
#include <memory>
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

  // Both throw, with the program's own message, if it has failed.
  void write(std::span<const std::byte> bytes);
  void finish();
  // The start of all that it printed, once it has finished.
  [[nodiscard]] const std::string& messages() const { return messages_; }

 private:
  std::string name_, messages_;
  std::unique_ptr<class Child> child_;
};

// The system's part of that.
class Child : NonMovable {
 public:
  static constexpr std::size_t longest_messages = 4096;

  // Throws std::system_error.
  static std::unique_ptr<Child> start(std::vector<std::string> words);
  virtual ~Child() = default;

  // Both return whether they succeeded.
  virtual bool send(std::span<const std::byte> bytes) = 0;
  virtual bool wait(std::string& messages) = 0;
};

// The words of a variable such as CXX, or if it has none, those of `otherwise`. Double quotes keep
// spaces within a word.
std::vector<std::string> words_from(const char* variable, std::string_view otherwise);
// A command line that a program on Windows splits into just these words.
std::string quoted_for_windows(std::span<const std::string> words);

// In the program that $VISUAL names, or else the desktop's choice. It outlives this process.
void open_in_editor(const std::filesystem::path& path);
// The system's part of that. `editor` may be empty. It returns whether it succeeded.
bool start_editor(std::vector<std::string> editor, const std::filesystem::path& path);

}  // namespace spindrift
