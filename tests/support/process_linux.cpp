#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <utility>

#include "core/error.h"
#include "support/process.h"

namespace spindrift::test {
namespace fs = std::filesystem;

void set_environment(const char* variable, const std::string& value) {
  value.empty() ? unsetenv(variable) : setenv(variable, value.c_str(), 1);
}

Process::Process(const Folder& folder, const std::string& command) {
  std::string script = formatted(
      "cd '{0}'; unset DISPLAY WAYLAND_DISPLAY; PATH='{1}':$PATH; exec >'{2}/out' 2>'{2}/err'; "
      "exec env {3}",
      folder.path().string(), fs::canonical("/proc/self/exe").parent_path().string(),
      streams_.path().string(), command);
  std::string shell = "sh";
  std::string flag = "-c";
  const std::array<char*, 4> arguments{shell.data(), flag.data(), script.data(), nullptr};
  if (posix_spawnp(&id_, "sh", nullptr, nullptr, arguments.data(), environ) != 0) {
    throw Error("cannot run {}", command);
  }
}

Process::~Process() {
  if (id_ == 0) return;
  send(SIGTERM);
  waitpid(id_, nullptr, 0);
}

void Process::send(int signal) const { kill(id_, signal); }

std::uint64_t Process::bytes_written() const {
  const std::string counts = read_file(formatted("/proc/{}/io", id_), 4096);
  return std::stoull(counts.substr(counts.find("wchar:") + 6));
}

void Process::limit_files_to(std::uint64_t bytes) const {
  const rlimit limit{bytes, RLIM_INFINITY};
  if (prlimit(id_, RLIMIT_FSIZE, &limit, nullptr) != 0)
    throw Error("cannot limit the program's files");
}

Process::Result Process::wait() {
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), streams_.read("out"),
          streams_.read("err")};
}

}  // namespace spindrift::test
