// Small string helpers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spindrift {

std::string lowercase(std::string_view text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

// Text from outside, made fit for a one-line message: short, and free of control characters.
std::string printable(std::string_view text, std::size_t longest = 200);

// 16777216 as "16M" and 3072 as "3K". K, M and G are powers of 1024 throughout the program.
std::string short_count(std::int64_t count);
// The same, but 32768000 as "31.2M": for reading at a glance, and not for typing back.
std::string rounded_count(std::int64_t count);

}  // namespace spindrift
