// What depends on the operating system. Every text is UTF-8.
#pragma once

#include <cstdint>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/handle.h"

namespace spindrift {

// A library opened at run time, so that the program starts without it. Drivers leave threads and
// exit handlers behind, so it stays loaded until the process ends.
class SharedLibrary {
 public:
  // Opens the first of `names` that exists, or throws. They may be for both systems, as in
  // {"libOpenCL.so.1", "OpenCL.dll"}.
  SharedLibrary(std::initializer_list<std::string> names) : SharedLibrary(std::span(names)) {}
  explicit SharedLibrary(std::span<const std::string> names);

  // By anything in this process. Asking does not load it.
  static bool is_loaded(const char* name);

  [[nodiscard]] std::filesystem::path folder() const;

  template <class Function>
  [[nodiscard]] Function* find(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  static bool is_for_this_system(std::string_view name);
  // These two return null if there is none.
  static void* open(const std::string& name);
  [[nodiscard]] void* look_up(const char* name) const;
  [[nodiscard]] void* address_of(const char* name) const;

  void* handle_ = nullptr;
};

// Declares a member that has a library function's name and type. It needs a member `library`.
#define SPINDRIFT_IMPORT(name) decltype(::name)* const name = library.find<decltype(::name)>(#name)

// Empty if it is not set.
std::string environment(const char* variable);

// The same file, in the form that the system takes at any length. It is not for showing.
std::filesystem::path reachable(const std::filesystem::path& path);
// As fopen.
std::FILE* open_stream(const std::filesystem::path& path, const char* mode);
std::vector<std::filesystem::path> entries_in(const std::filesystem::path& folder,
                                              std::error_code& error);
// Removes a folder that holds only files, as far as it can.
void remove_folder(const std::filesystem::path& folder);

// Empty if there is none.
std::filesystem::path home_folder();
// The user's own folders for this program, created on demand: for what can be made again, and for
// what cannot. Each is empty if there is none.
std::filesystem::path cache_folder();
std::filesystem::path state_folder();

// A file that has no name in its folder, so that nothing of it stays however the process ends.
class UnnamedFile : NonMovable {
 public:
  // Null where the file system has no such thing, or the folder cannot be written.
  static std::unique_ptr<UnnamedFile> in(const std::filesystem::path& folder);
  explicit UnnamedFile(int descriptor);
  ~UnnamedFile();

  // By which this process, and those that it starts, can open it.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // Fails if the name is taken.
  [[nodiscard]] std::error_code name(const std::filesystem::path& name) const;

 private:
  int descriptor_ = -1;
  std::filesystem::path path_;
};

// A new folder that only this user can reach. It goes with all that is in it, and takes along any
// that a killed process has left.
class PrivateFolder : NonMovable {
 public:
  PrivateFolder();
  ~PrivateFolder();
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  // Adds to the name until it is new. Empty if it fails.
  static std::filesystem::path make(const std::filesystem::path& stem);

  std::filesystem::path path_;
};

int process_id();
bool is_running(int process);
// Those whose names are `prefix` and then the id of a process that no longer runs. One that has
// ended may have had this process's id.
enum class OwnId { running, stale };
std::vector<std::filesystem::path> left_by_ended_processes(const std::filesystem::path& folder,
                                                           std::string_view prefix, OwnId own);

std::string processor_name();
std::string system_name();
enum class TimeZone { local, utc };
std::tm calendar_time(std::time_t time, TimeZone zone);
// Now, in the form of strftime.
std::string time_text(const char* form, TimeZone zone);
std::uint64_t available_memory();
// How much of this process is in physical memory.
std::uint64_t resident_memory();
// A hint that makes a large block quicker to touch for the first time, and to reach at random.
void prefer_large_pages(void* memory, std::size_t bytes);
bool stderr_is_terminal();

// What a C++ compiler needs here to make a library that this process can open.
std::vector<std::string> shared_library_flags();

// From here on Ctrl-C, a closing terminal and SIGTERM only make `interrupted` true. Another, a
// second or more later, ends the process.
void catch_interrupts();
bool interrupted();
// For the handler. It returns whether the process is to end.
bool note_interrupt();

}  // namespace spindrift
