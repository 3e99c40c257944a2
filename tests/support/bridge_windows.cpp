// Wine has no c++.exe and no ffmpeg.exe. Under either name, this runs the host's TOOL in its place.

#include <fcntl.h>
#include <io.h>

#include <iostream>
#include <thread>

#include "core/files.h"
#include "core/subprocess.h"
#include "core/win32.h"

namespace spindrift {
namespace {

// Each word that is or ends in a path gets the host's name for that.
std::string for_the_host(const std::string& word) {
  const std::size_t colon = word.find(":\\");
  if (colon == std::string::npos || colon == 0) return word;
  const auto convert =
      SharedLibrary{"kernel32.dll"}.find<char*(const wchar_t*)>("wine_get_unix_file_name");
  return word.substr(0, colon - 1) + convert(win32::wide(word.substr(colon - 1)).c_str());
}

// Wine starts a host's program, but cannot give it pipes or wait for it. So all goes through files.
int run(std::span<wchar_t* const> arguments) {
  const PrivateFolder folder;
  _setmode(_fileno(stdin), _O_BINARY);
  write_file(folder.path() / "in", std::string(std::istreambuf_iterator(std::cin), {}));
  std::vector<std::string> words{
      "sh", "-c", R"("$@" <"$0/in" >"$0/out" 2>&1; echo $? >"$0/part"; mv "$0/part" "$0/status")",
      for_the_host(folder.path().string()), TOOL};
  for (const wchar_t* argument : arguments) words.push_back(for_the_host(win32::narrow(argument)));

  std::wstring line = win32::wide(quoted_for_windows(words));
  STARTUPINFOW startup{};
  PROCESS_INFORMATION started{};
  if (CreateProcessW(LR"(Z:\bin\sh)", line.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr,
                     &startup, &started) == 0)
    return 1;
  while (!is_there(folder.path() / "status"))
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  std::cout << read_file(folder.path() / "out", 1 << 24);
  return std::stoi(read_file(folder.path() / "status", 9));
}

}  // namespace
}  // namespace spindrift

extern "C" int wmain(int argc, wchar_t** argv) {
  return spindrift::run(std::span(argv, argc).subspan(1));
}
