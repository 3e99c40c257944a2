#include <gtest/gtest.h>

#include <utility>

#include "core/error.h"
#include "core/subprocess.h"
#include "core/win32.h"
#include "support/desktop.h"

namespace spindrift::test {
namespace {

std::vector<std::string> words_of(const std::string& command) {
  if (!command.starts_with("spindrift ")) skip("it needs a POSIX shell: " + command);
  std::vector<std::string> words(1);
  for (char quote = 0; const char c : command) {
    if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
      quote = quote == 0 ? c : 0;
    } else if (quote == 0 && std::string_view("<>|&;$*\\").contains(c)) {
      skip("it needs a POSIX shell: " + command);
    } else if (quote == 0 && c == ' ') {
      if (!words.back().empty()) words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  if (words.back().empty() && command.ends_with(' ')) words.pop_back();
  return words;
}

win32::Owned inheritable_file(const Path& path) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  return win32::Owned(CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                  &inherited, CREATE_ALWAYS, 0, nullptr));
}

}  // namespace

// GoogleTest takes this exception for one that has been reported.
void skip(const std::string& why) {
  [&] { GTEST_SKIP() << why; }();
  throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, ""});
}

void set_environment(const char* variable, const std::string& value) {
  _wputenv_s(win32::wide(variable).c_str(), win32::wide(value).c_str());
}

Process::Process(const Folder& folder, const std::string& command) {
  std::wstring line = win32::wide(quoted_for_windows(words_of(command)));
  const win32::Owned out = inheritable_file(streams_ / "out");
  const win32::Owned err = inheritable_file(streams_ / "err");
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdOutput = out.get();
  startup.hStdError = err.get();
  PROCESS_INFORMATION started{};
  if (CreateProcessW((win32::module_folder() + L"\\spindrift.exe").c_str(), line.data(), nullptr,
                     nullptr, TRUE, 0, nullptr, folder.path().c_str(), &startup, &started) == 0)
    throw Error("cannot run {}", command);
  CloseHandle(started.hThread);
  handle_ = started.hProcess;
}

Process::~Process() {
  if (handle_ == nullptr) return;
  TerminateProcess(handle_, 1);
  WaitForSingleObject(handle_, INFINITE);
  CloseHandle(handle_);
}

void Process::send(int signal) const {
  if (signal != SIGKILL) skip("Windows has no signals");
  TerminateProcess(handle_, -SIGKILL);
}

// NOLINTBEGIN(*-to-static)
std::uint64_t Process::bytes_written() const { skip("it needs /proc"); }
void Process::limit_files_to(std::uint64_t /*bytes*/) const { skip("Windows has no such limit"); }

Desktop::Desktop() { skip("it needs Xvfb"); }
std::string Desktop::xdotool(const std::string& /*arguments*/) const { skip("it needs Xvfb"); }
std::size_t Desktop::colours() const { skip("it needs Xvfb"); }
// NOLINTEND(*-to-static)

Process::Result Process::wait() {
  const win32::Owned process(std::exchange(handle_, nullptr));
  WaitForSingleObject(process.get(), INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(process.get(), &status);
  return {static_cast<int>(status), streams_.read("out"), streams_.read("err")};
}

}  // namespace spindrift::test
