#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <memory>
#include <optional>

#include "core/error.h"
#include "core/system.h"
#include "core/text.h"

namespace spindrift {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> interrupt_seen{false};  // NOLINT(*-avoid-non-const-global-variables)

// The value on the first line of a /proc file that reads "key: value".
std::string proc_value(const char* file, std::string_view key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(key)) return std::string(trim(line.substr(line.find(':') + 1)));
  }
  return {};
}

std::optional<std::uint64_t> proc_bytes(const char* file, std::string_view key) {
  const std::string kibibytes = proc_value(file, key);
  return kibibytes.empty() ? std::nullopt : std::optional(std::stoull(kibibytes) * 1024);
}

std::filesystem::path users_folder(const char* variable, const char* in_home) {
  const char* xdg = std::getenv(variable);
  const char* home = std::getenv("HOME");
  std::filesystem::path base;
  if (xdg != nullptr && *xdg == '/') {
    base = xdg;
  } else if (home != nullptr) {
    base = std::filesystem::path(home) / in_home;
  } else {
    return {};
  }
  std::error_code ignored;
  std::filesystem::create_directories(base, ignored);
  auto folder = base / "spindrift";
  mkdir(folder.c_str(), S_IRWXU);

  // What is cached gets run, so trust only a folder that nobody else can write to.
  struct stat status{};
  const bool is_private = stat(folder.c_str(), &status) == 0 && status.st_uid == geteuid() &&
                          (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  return is_private ? folder : std::filesystem::path();
}

}  // namespace

SharedLibrary::SharedLibrary(std::initializer_list<std::string> names) {
  for (const std::string& name : names) {
    handle_ = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle_ != nullptr) return;
  }
  throw Error("{} is not installed", *names.begin());
}

void* SharedLibrary::address_of(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) throw Error("the installed driver is too old: it lacks {}", name);
  return address;
}

std::filesystem::path cache_folder() { return users_folder("XDG_CACHE_HOME", ".cache"); }
std::filesystem::path state_folder() { return users_folder("XDG_STATE_HOME", ".local/state"); }

// The cache comes first, since code cannot be run from every system's /tmp.
PrivateFolder::PrivateFolder() {
  std::error_code ignored;
  for (const auto& parent : {cache_folder(), std::filesystem::temp_directory_path(ignored)}) {
    std::string name = parent / "spindrift-XXXXXX";
    if (parent.empty() || mkdtemp(name.data()) == nullptr) continue;
    path_ = name;
    return;
  }
  throw Error("cannot make a temporary folder: {}", std::generic_category().message(errno));
}

PrivateFolder::~PrivateFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

int process_id() { return getpid(); }
bool is_running(int process) { return process > 0 && kill(process, 0) == 0; }

std::string processor_name() {
  const std::string name = proc_value("/proc/cpuinfo", "model name");
  return name.empty() ? "CPU" : name;
}

std::string system_name() {
  utsname name{};
  uname(&name);
  return formatted("{} {} {}", name.sysname, name.release, name.machine);
}

std::string local_time(const char* form) {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), form, localtime_r(&now, &parts))};
}

// Past a container's limit, the process would be killed without a word.
std::uint64_t available_memory() {
  // A sandbox may have no /proc.
  std::uint64_t available = proc_bytes("/proc/meminfo", "MemAvailable")
                                .value_or(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  const auto keep_under = [&](std::uint64_t limit, const char* usage) {
    const std::uint64_t used = proc_bytes("/proc/self/status", usage).value_or(0);
    available = std::min(available, limit - std::min(used, limit));
  };
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) keep_under(limit.rlim_cur, "VmSize");
  if (std::uint64_t limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit)
    keep_under(limit, "VmRSS");
  return available;
}

std::uint64_t resident_memory() { return proc_bytes("/proc/self/status", "VmRSS").value_or(0); }

void prefer_large_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t page = 2 << 20;
  if (std::align(page, page, memory, bytes) != nullptr) {
    madvise(memory, bytes / page * page, MADV_HUGEPAGE);
  }
}

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int) { interrupt_seen = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // A file that reaches its size limit then fails as it would on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() { return interrupt_seen; }

}  // namespace spindrift
