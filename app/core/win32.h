// What the files for Windows have in common.
#pragma once

#include <windows.h>

#include <string>
#include <string_view>
#include <system_error>

#include "core/handle.h"

namespace spindrift::win32 {

using Owned = Handle<HANDLE, CloseHandle>;

// In both, what is not valid becomes U+FFFD.
// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): each call is given the size.
inline std::wstring wide(std::string_view text) {
  std::wstring result(text.size(), 0);
  const auto size = static_cast<int>(text.size());
  result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, result.data(), size));
  return result;
}

inline std::string narrow(std::wstring_view text) {
  std::string result(3 * text.size(), 0);
  const auto size = static_cast<int>(text.size());
  result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, result.data(), 3 * size, nullptr,
                                    nullptr));
  return result;
}
// NOLINTEND(bugprone-suspicious-stringview-data-usage)

// Of a call that takes a buffer and its size, and returns how much it wrote. Empty if it fails.
template <class Call>
std::wstring text_from(const Call& call) {
  constexpr DWORD longest = 32768;  // Of a path or a variable.
  std::wstring text(longest, 0);
  const DWORD length = call(text.data(), longest);
  return text.substr(0, length < longest ? length : 0);
}

// In the words of errno, since Windows's own are not in UTF-8.
inline std::error_code last_error() {
  const std::error_code error(static_cast<int>(GetLastError()), std::system_category());
  const std::error_condition usual = error.default_error_condition();
  return {usual.value(), usual.category()};
}

// That of the program, or of the DLL that this code is in.
std::wstring module_folder();

}  // namespace spindrift::win32
