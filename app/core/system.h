// What depends on the operating system.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <string>

#include "core/handle.h"

namespace spindrift {

// A library opened at run time, so that the program starts without it. Drivers leave threads and
// exit handlers behind, so it stays loaded until the process ends.
class SharedLibrary {
 public:
  // Opens the first of `names` that exists, or throws.
  SharedLibrary(std::initializer_list<std::string> names);

  template <class Function>
  [[nodiscard]] Function* find(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  [[nodiscard]] void* address_of(const char* name) const;

  void* handle_ = nullptr;
};

// Declares a member that has a library function's name and type. It needs a member `library`.
#define SPINDRIFT_IMPORT(name) decltype(::name)* const name = library.find<decltype(::name)>(#name)

// The user's own folders for this program, created on demand: for what can be made again, and for
// what cannot. Each is empty if there is none.
std::filesystem::path cache_folder();
std::filesystem::path state_folder();

// A new folder that only this user can reach. It goes with all that is in it.
class PrivateFolder : Pinned {
 public:
  PrivateFolder();
  ~PrivateFolder();
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

int process_id();
bool is_running(int process);

std::string processor_name();
std::string system_name();
// Now, in the form of strftime.
std::string local_time(const char* form);
std::uint64_t available_memory();
// How much of this process is in physical memory.
std::uint64_t resident_memory();
// A hint that makes a large block quicker to touch for the first time, and to reach at random.
void prefer_large_pages(void* memory, std::size_t bytes);
bool stderr_is_terminal();

// From here on Ctrl-C and SIGTERM only make `interrupted` true. A second one ends the process.
void catch_interrupts();
bool interrupted();

}  // namespace spindrift
