// A scene file's text as keys and values, each with its place.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace spindrift {

inline constexpr std::ptrdiff_t most_dots_a_line = 200;

struct SceneEntry {
  std::string text;  // As it would be typed after --set.
  std::size_t line;
  std::size_t begin, end;  // The value's bytes.
  bool is_plain;           // Whether it is a string or a number.
};

// By "section.name", in lower case.
using SceneEntries = std::map<std::string, SceneEntry>;

// Both throw InputError, naming `source`, the line and the cause.
SceneEntries read_entries(std::string_view text, std::string_view source);
[[noreturn]] void fail_in_scene(std::string_view source, std::size_t line, std::string_view cause);

// TOML takes only valid UTF-8, and a kernel's name and comments may be in any encoding. These put
// a ? for what it would refuse.
std::string toml_string(std::string_view text);
std::string toml_comment(std::string_view text);

}  // namespace spindrift
