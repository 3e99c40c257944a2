// std::format, compiled once.
//
// Every file that calls std::format itself compiles all of its formatters, which takes four
// seconds. These check their arguments in the same way, and leave the work to format.cpp.
#pragma once

#include <cstdio>
#include <format>
#include <span>
#include <string>
#include <string_view>

namespace spindrift {

void vappend(std::string& text, std::string_view format, std::format_args args);
// Throws Error if the text cannot be written.
void vprint(std::FILE* stream, std::string_view format, std::format_args args);
// Cuts the text short if need be, and allocates nothing.
void vformat_into(std::span<char> text, std::string_view format, std::format_args args);

template <class... Args>
void append(std::string& text, std::format_string<Args...> format, Args&&... args) {
  vappend(text, format.get(), std::make_format_args(args...));
}

template <class... Args>
std::string formatted(std::format_string<Args...> format, Args&&... args) {
  std::string text;
  vappend(text, format.get(), std::make_format_args(args...));
  return text;
}

// Results go to standard output, and messages to standard error.
template <class... Args>
void print_result(std::format_string<Args...> format, Args&&... args) {
  vprint(stdout, format.get(), std::make_format_args(args...));
}

template <class... Args>
void print_message(std::format_string<Args...> format, Args&&... args) {
  vprint(stderr, format.get(), std::make_format_args(args...));
}

// The fewest digits that read back exactly, as a person writes them: "{}" makes 100000 "1e+05".
std::string decimal(double number);

template <class Range>
std::string join(const Range& items, std::string_view separator) {
  std::string text;
  std::string_view before;
  for (const auto& item : items) {
    append(text, "{}{}", before, item);
    before = separator;
  }
  return text;
}

}  // namespace spindrift
