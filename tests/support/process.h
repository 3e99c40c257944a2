// Runs the real program in a folder of its own, and reads what it wrote.
#pragma once

#include <csignal>
#include <functional>
#include <map>
#include <vector>

#include "core/files.h"
#include "core/handle.h"
#include "io/png.h"

namespace spindrift::test {

#ifdef _WIN32
inline constexpr int SIGHUP = 1, SIGKILL = 9;  // NOLINT(readability-identifier-naming)
inline constexpr auto cache_variable = "LOCALAPPDATA", state_variable = "LOCALAPPDATA";
// Ends the test that is running, from within any function.
[[noreturn]] void skip(const std::string& why);
#else
inline constexpr auto cache_variable = "XDG_CACHE_HOME", state_variable = "XDG_STATE_HOME";
#endif

#ifdef _WIN32
#define SKIP_ON_WINDOWS(why) GTEST_SKIP() << (why)
#else
#define SKIP_ON_WINDOWS(why) static_cast<void>(why)
#endif

// An empty value unsets it.
void set_environment(const char* variable, const std::string& value);

class Folder : NonMovable {
 public:
  Folder();
  ~Folder();

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] Path operator/(std::string_view name) const { return path_ / name; }
  // Empty if there is no such file.
  [[nodiscard]] std::string read(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  Path path_;
};

// A shell command in which `spindrift` is the program under test. It has no display unless it
// names one. On Windows, one that needs more of a shell than quotes skips the test.
class Process : NonMovable {
 public:
  struct Result {
    int status;
    std::string out, err;
  };

  Process(const Folder& folder, const std::string& command);
  ~Process();

  void send(int signal) const;
  // To the program, this is a disk that is full once a file has that many bytes.
  void limit_files_to(std::uint64_t bytes) const;
  [[nodiscard]] std::uint64_t bytes_written() const;
  [[nodiscard]] std::string errors_so_far() const { return streams_.read("err"); }
  Result wait();

 private:
  Folder streams_;
  int id_ = 0;
  [[maybe_unused]] void* handle_ = nullptr;  // On Windows.
};

// Polls for up to a minute.
bool eventually(const std::function<bool()>& condition);

using Row = std::map<std::string, std::string>;
// The complete rows of a recording.
std::vector<Row> read_rows(const std::string& csv);

Image read_png(const Path& path);
// Every channel of every pixel of a 16-bit file, top row first.
std::vector<std::uint16_t> read_png_samples(const Path& path);

}  // namespace spindrift::test
