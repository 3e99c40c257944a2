#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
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

void on_interrupt(int signal) {
  if (!note_interrupt()) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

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
  std::filesystem::path base = environment(variable);
  if (!base.is_absolute()) {
    if (home_folder().empty()) return {};
    base = home_folder() / in_home;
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

bool SharedLibrary::is_for_this_system(std::string_view name) { return !name.ends_with(".dll"); }

void* SharedLibrary::open(const std::string& name) {
  return dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
}

bool SharedLibrary::is_loaded(const char* name) {
  return dlopen(name, RTLD_LAZY | RTLD_NOLOAD) != nullptr;
}

std::filesystem::path SharedLibrary::folder() const {
  const link_map* loaded = nullptr;
  dlinfo(handle_, RTLD_DI_LINKMAP, &loaded);
  return std::filesystem::path(loaded->l_name).parent_path();
}

void* SharedLibrary::look_up(const char* name) const { return dlsym(handle_, name); }

std::string environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

std::filesystem::path reachable(const std::filesystem::path& path) { return path; }

std::FILE* open_stream(const std::filesystem::path& path, const char* mode) {
  return std::fopen(path.c_str(), mode);
}

std::vector<std::filesystem::path> entries_in(const std::filesystem::path& folder,
                                              std::error_code& error) {
  std::vector<std::filesystem::path> paths;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error))
    paths.push_back(entry->path());
  return paths;
}

std::filesystem::path home_folder() { return environment("HOME"); }
std::filesystem::path cache_folder() { return users_folder("XDG_CACHE_HOME", ".cache"); }
std::filesystem::path state_folder() { return users_folder("XDG_STATE_HOME", ".local/state"); }

std::unique_ptr<UnnamedFile> UnnamedFile::in(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  if (descriptor < 0) return nullptr;
  auto file = std::make_unique<UnnamedFile>(descriptor);
  // A sandbox may have no /proc.
  return access(file->path().c_str(), W_OK) == 0 ? std::move(file) : nullptr;
}

UnnamedFile::UnnamedFile(int descriptor) : descriptor_(descriptor) {
  std::error_code ignored;
  path_ = "/proc" / std::filesystem::read_symlink("/proc/self", ignored) / "fd" /
          std::to_string(descriptor);
}

UnnamedFile::~UnnamedFile() { close(descriptor_); }

std::error_code UnnamedFile::name(const std::filesystem::path& name) const {
  const int status = linkat(AT_FDCWD, path_.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW);
  return {status == 0 ? 0 : errno, std::generic_category()};
}

std::filesystem::path PrivateFolder::make(const std::filesystem::path& stem) {
  std::string name = stem.string() + "XXXXXX";
  return mkdtemp(name.data()) != nullptr ? name : "";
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

std::tm calendar_time(std::time_t time, TimeZone zone) {
  std::tm parts{};
  zone == TimeZone::local ? localtime_r(&time, &parts) : gmtime_r(&time, &parts);
  return parts;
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

std::vector<std::string> shared_library_flags() { return {"-shared", "-fPIC"}; }

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup it is ignored, and must stay so.
  if (struct sigaction old{}; sigaction(SIGHUP, nullptr, &old) == 0 && old.sa_handler != SIG_IGN)
    sigaction(SIGHUP, &action, nullptr);
  // A file that reaches its size limit then fails as it would on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace spindrift
