#include "core/subprocess.h"

#include <array>
#include <future>

#include "core/system.h"
#include "core/win32.h"

#include <objbase.h>  // After windows.h.
#include <shellapi.h>

namespace spindrift {
namespace {

void require(bool succeeded) {
  if (!succeeded) throw std::system_error(win32::last_error());
}

// Beside this module, or on the PATH. CreateProcess would look in the working folder too, and
// anyone's files may be there.
std::wstring find_program(const std::string& name) {
  const std::wstring folders = win32::module_folder() + L';' + win32::wide(environment("PATH"));
  std::wstring path = win32::text_from([&](wchar_t* text, DWORD size) {
    return SearchPathW(folders.c_str(), win32::wide(name).c_str(), L".exe", size, text, nullptr);
  });
  require(!path.empty());
  return path;
}

struct Pipe {
  Pipe() {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    require(CreatePipe(&reading, &writing, nullptr, 1 << 20) != 0);
    from.reset(reading);
    to.reset(writing);
  }
  win32::Owned from, to;
};

// It inherits these two handles alone. Any other would keep another child's pipe open.
win32::Owned create_process(const std::vector<std::string>& words, HANDLE input, HANDLE output) {
  const std::wstring program = find_program(words.front());
  std::array handles{input, output};
  for (HANDLE handle : handles)
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  SIZE_T bytes = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
  std::vector<std::byte> storage(bytes);
  STARTUPINFOEXW startup{};
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
  require(InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &bytes) != 0);
  const Handle<LPPROC_THREAD_ATTRIBUTE_LIST, DeleteProcThreadAttributeList> list(
      startup.lpAttributeList);
  require(UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                    static_cast<void*>(handles.data()), sizeof handles, nullptr,
                                    nullptr) != 0);
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdInput = input;
  startup.StartupInfo.hStdOutput = startup.StartupInfo.hStdError = output;

  std::wstring line = win32::wide(quoted_for_windows(words));
  PROCESS_INFORMATION started{};
  require(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                         EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW, nullptr, nullptr,
                         &startup.StartupInfo, &started) != 0);
  CloseHandle(started.hThread);
  return win32::Owned(started.hProcess);
}

std::string read_messages(HANDLE pipe) {
  std::string messages;
  std::array<char, Child::longest_messages> piece{};
  for (DWORD got = 0; ReadFile(pipe, piece.data(), piece.size(), &got, nullptr) != 0;) {
    if (messages.size() < piece.size()) messages.append(piece.data(), got);
  }
  return messages;
}

class Created final : public Child {
 public:
  explicit Created(const std::vector<std::string>& words)
      : process_(create_process(words, input_.from.get(), output_.to.get())) {
    input_.from.reset();
    output_.to.reset();
    messages_ = std::async(std::launch::async, read_messages, output_.from.get());
  }

  // Its files are free only once it has gone.
  ~Created() override {
    input_.to.reset();
    TerminateProcess(process_.get(), 1);
    WaitForSingleObject(process_.get(), INFINITE);
  }

  bool send(std::span<const std::byte> bytes) override {
    for (DWORD sent = 0; !bytes.empty(); bytes = bytes.subspan(sent)) {
      const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 24));
      if (WriteFile(input_.to.get(), bytes.data(), size, &sent, nullptr) == 0) return false;
    }
    return true;
  }

  bool wait(std::string& messages) override {
    input_.to.reset();
    messages = messages_.get();
    WaitForSingleObject(process_.get(), INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(process_.get(), &status);
    return status == 0;
  }

 private:
  Pipe input_, output_;
  win32::Owned process_;
  std::future<std::string> messages_;
};

bool shell_open(const std::wstring& file, std::span<const std::string> arguments) {
  const std::wstring line = win32::wide(quoted_for_windows(arguments));
  const std::wstring folder = win32::module_folder();
  // The shell may hand the file to an extension that needs COM.
  const HRESULT started =
      CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
  HINSTANCE result = ShellExecuteW(nullptr, L"open", file.c_str(),
                                   line.empty() ? nullptr : line.c_str(), folder.c_str(), SW_SHOW);
  if (SUCCEEDED(started)) CoUninitialize();
  return reinterpret_cast<INT_PTR>(result) > 32;
}

}  // namespace

std::unique_ptr<Child> Child::start(std::vector<std::string> words) {  // NOLINT(*-value-param)
  return std::make_unique<Created>(words);
}

bool start_editor(std::vector<std::string> editor, const std::filesystem::path& path) {
  if (editor.empty() && shell_open(path, {})) return true;
  if (editor.empty()) editor = {"notepad.exe"};
  editor.push_back(path.string());
  return shell_open(win32::wide(editor.front()), std::span(editor).subspan(1));
}

}  // namespace spindrift
