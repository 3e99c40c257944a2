#include "core/system.h"

#include <array>
#include <ctime>
#include <random>

#include "core/error.h"
#include "core/text.h"
#include "core/win32.h"

#include <psapi.h>  // After windows.h.

namespace spindrift {
namespace fs = std::filesystem;
namespace {

// It runs on a thread of its own. When the console closes, the process ends as soon as this
// returns, so it waits out the five seconds that Windows allows for saving.
BOOL WINAPI on_interrupt(DWORD event) {
  if (note_interrupt()) return FALSE;
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

fs::path folder_of(HMODULE module) {
  const auto file = win32::text_from(
      [&](wchar_t* text, DWORD size) { return GetModuleFileNameW(module, text, size); });
  return fs::path(file).parent_path();
}

// Only its user can reach %LOCALAPPDATA%.
fs::path users_folder(const char* name) {
  const fs::path base = environment("LOCALAPPDATA");
  if (!base.is_absolute()) return {};
  std::error_code error;
  fs::create_directories(base / "Spindrift" / name, error);
  return error ? fs::path() : base / "Spindrift" / name;
}

std::string registry_text(const wchar_t* key, const wchar_t* name) {
  std::array<wchar_t, 256> text{};
  DWORD bytes = sizeof text;
  const LSTATUS status =
      RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &bytes);
  return status == ERROR_SUCCESS ? std::string(trim(win32::narrow(text.data()))) : "";
}

}  // namespace

std::wstring win32::module_folder() {
  HMODULE module = nullptr;
  GetModuleHandleExW(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
      reinterpret_cast<LPCWSTR>(&on_interrupt), &module);
  return folder_of(module);
}

bool SharedLibrary::is_for_this_system(std::string_view name) {
  return !fs::path(name).filename().string().contains(".so");
}

// A bare name is one that is loaded, or is beside this module or the program, or is the system's.
// The working folder is never searched, since anyone's files may be there.
void* SharedLibrary::open(const std::string& name) {
  const fs::path path = fs::path(name).make_preferred();
  const auto load = [](const fs::path& file) {
    return LoadLibraryExW(file.c_str(), nullptr,
                          LOAD_LIBRARY_SEARCH_DEFAULT_DIRS |
                              (file.is_absolute() ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0));
  };
  if (path.is_absolute()) return load(reachable(path));
  HMODULE module =
      is_loaded(name.c_str()) ? nullptr : load(reachable(win32::module_folder() / path));
  return module != nullptr ? module : load(path);
}

bool SharedLibrary::is_loaded(const char* name) {
  return GetModuleHandleW(win32::wide(name).c_str()) != nullptr;
}

fs::path SharedLibrary::folder() const { return folder_of(static_cast<HMODULE>(handle_)); }

void* SharedLibrary::look_up(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

std::string environment(const char* variable) {
  return win32::narrow(win32::text_from([&](wchar_t* text, DWORD size) {
    return GetEnvironmentVariableW(win32::wide(variable).c_str(), text, size);
  }));
}

// The prefix lifts the limit of 260 characters, or 248 for a folder, whatever the registry says.
fs::path reachable(const fs::path& path) {
  const std::wstring full = win32::text_from([&](wchar_t* text, DWORD size) {
    return GetFullPathNameW(path.c_str(), size, text, nullptr);
  });
  if (full.size() < 240 || full.starts_with(LR"(\\?\)")) return path;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::FILE* open_stream(const fs::path& path, const char* mode) {
  return _wfopen(reachable(path).c_str(), (win32::wide(mode) + L'N').c_str());
}

// MinGW's directory_iterator has room for only 260 characters.
std::vector<fs::path> entries_in(const fs::path& folder, std::error_code& error) {
  std::vector<fs::path> paths;
  WIN32_FIND_DATAW found{};
  error.clear();
  if (folder.empty()) return paths;
  HANDLE search = FindFirstFileW(reachable(folder / "*").c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) {
    // The root of an empty drive has not even a dot.
    if (GetLastError() != ERROR_FILE_NOT_FOUND) error = win32::last_error();
    return paths;
  }
  const Handle<HANDLE, FindClose> owner(search);
  do {
    // One that is not Unicode could not be named.
    const std::wstring_view name = found.cFileName;
    if (name != L"." && name != L".." && win32::wide(win32::narrow(name)) == name)
      paths.push_back(folder / name);
  } while (FindNextFileW(search, &found) != 0);
  return paths;
}

fs::path home_folder() { return environment("USERPROFILE"); }
fs::path cache_folder() { return users_folder("cache"); }
fs::path state_folder() { return users_folder("state"); }

// Windows has no such thing, so the other two are never called.
std::unique_ptr<UnnamedFile> UnnamedFile::in(const fs::path& /*folder*/) { return nullptr; }
UnnamedFile::~UnnamedFile() = default;
std::error_code UnnamedFile::name(const fs::path& /*name*/) const {  // NOLINT(*-to-static)
  return std::make_error_code(std::errc::not_supported);
}

fs::path PrivateFolder::make(const fs::path& stem) {
  const fs::path path = fs::path(stem).concat(formatted("{:08x}", std::random_device()()));
  std::error_code ignored;
  return fs::create_directory(reachable(path), ignored) ? path : fs::path();
}

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

bool is_running(int process) {
  const win32::Owned handle(OpenProcess(SYNCHRONIZE, FALSE, process));
  return handle && WaitForSingleObject(handle.get(), 0) == WAIT_TIMEOUT;
}

std::string processor_name() {
  const std::string name =
      registry_text(LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", L"ProcessorNameString");
  return name.empty() ? "CPU" : name;
}

// Its name would say 10 for Windows 11 too.
std::string system_name() {
  return formatted(
      "Windows build {} x86_64",
      registry_text(LR"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", L"CurrentBuildNumber"));
}

std::tm calendar_time(std::time_t time, TimeZone zone) {
  std::tm parts{};
  zone == TimeZone::local ? localtime_s(&parts, &time) : gmtime_s(&parts, &time);
  return parts;
}

std::uint64_t available_memory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return std::min(status.ullAvailPhys, status.ullAvailPageFile);
}

std::uint64_t resident_memory() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.WorkingSetSize;
}

// They take a privilege that few users have.
void prefer_large_pages(void* /*memory*/, std::size_t /*bytes*/) {}

bool stderr_is_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

// GCC does not align its stack for AVX on Windows, and its runtime is not on the loader's path.
std::vector<std::string> shared_library_flags() {
  return {"-shared", "-static", "-Wa,-muse-unaligned-vector-move", "-Wl,--export-all-symbols"};
}

void catch_interrupts() { SetConsoleCtrlHandler(on_interrupt, TRUE); }

}  // namespace spindrift
