// One program serves a console and a double click. It is a console program, so that a shell waits
// for it and Ctrl-C reaches it.

#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <span>
#include <vector>

#include "cli/command_line.h"
#include "core/files.h"
#include "core/win32.h"

#include <timeapi.h>  // After windows.h.

// A laptop's drivers look for these names, and then draw on the fast GPU.
// NOLINTBEGIN(*-non-const-global-variables, readability-identifier-naming)
extern "C" {
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;
}
// NOLINTEND(*-non-const-global-variables, readability-identifier-naming)

namespace spindrift {
namespace {

void show_in_box(const char* why) {
  MessageBoxW(nullptr, win32::wide(why).c_str(), L"Spindrift", MB_ICONERROR);
}

bool is_redirected(DWORD stream) {
  const DWORD type = GetFileType(GetStdHandle(stream));
  return type == FILE_TYPE_DISK || type == FILE_TYPE_PIPE;
}

// From Windows 11 24H2 the manifest keeps a double click from making a console. Before that, one
// that no other process shares was made for this one.
bool has_no_reader() {
  DWORD first = 0;
  return GetConsoleProcessList(&first, 1) <= 1 && !is_redirected(STD_OUTPUT_HANDLE) &&
         !is_redirected(STD_ERROR_HANDLE);
}

int run(std::span<wchar_t* const> arguments) {
  std::vector<std::string> words;
  for (const wchar_t* argument : arguments) words.push_back(win32::narrow(argument));
  std::vector<const char*> pointers;
  pointers.reserve(words.size());
  for (const std::string& word : words) pointers.push_back(word.c_str());

  // Explorer gives no argument, or the file that was dropped on the program. A script that runs it
  // without a console must not wait on a message box.
  const bool is_alone =
      (words.size() == 1 || (words.size() == 2 && is_there(words[1]))) && has_no_reader();
  if (is_alone) {
    FreeConsole();
    for (std::FILE* stream : {stdout, stderr}) std::freopen("NUL", "w", stream);
  }
  // What it prints is the same bytes as on Linux.
  _setmode(_fileno(stdout), _O_BINARY);
  const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  timeBeginPeriod(1);  // Or a wait of a millisecond would take sixteen.

  const int status = cli::run_command_line(static_cast<int>(pointers.size()), pointers.data(),
                                           is_alone ? show_in_box : cli::print_failure);
  std::fflush(nullptr);
  SetConsoleOutputCP(code_page);
  return status;
}

}  // namespace
}  // namespace spindrift

extern "C" int wmain(int argc, wchar_t** argv) { return spindrift::run(std::span(argv, argc)); }
