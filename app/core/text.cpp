#include "core/text.h"

#include <algorithm>
#include <cctype>

#include "core/format.h"

namespace spindrift {

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string printable(std::string_view text, std::size_t longest) {
  // Half of a UTF-8 character would make the whole message invalid.
  while (longest > 0 && longest < text.size() && (text[longest] & 0xC0) == 0x80) --longest;
  std::string result(text.substr(0, longest));
  std::ranges::replace_if(result, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
  return text.size() > longest ? result + "..." : result;
}

std::string short_count(std::int64_t count) {
  std::string_view suffix;
  for (const std::string_view next : {"K", "M", "G"}) {
    if (count < 1024 || count % 1024 != 0) break;
    count /= 1024;
    suffix = next;
  }
  return formatted("{}{}", count, suffix);
}

std::string rounded_count(std::int64_t count) {
  constexpr std::int64_t million = 1 << 20;
  if (count < million || count % million == 0) return short_count(count);
  return formatted("{:.1f}M", static_cast<double>(count) / million);
}

}  // namespace spindrift
