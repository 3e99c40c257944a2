// Small string helpers.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spindrift {

std::string lowercase(std::string_view text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

// Text from outside, made fit for a one-line message: short, and free of control characters.
std::string printable(std::string_view text, std::size_t longest = 200);

// Empty unless all of the text is one number, in the form that std::from_chars takes.
template <class Number>
std::optional<Number> number_in(std::string_view text, auto... base) {
  Number number{};
  const char* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number, base...);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

// 16777216 as "16M" and 3072 as "3K". K, M and G are powers of 1024 throughout the program.
std::string short_count(std::int64_t count);
// The same, but 32768000 as "31.2M": for reading at a glance, and not for typing back.
std::string rounded_count(std::int64_t count);

}  // namespace spindrift
