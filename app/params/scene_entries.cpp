#include "params/scene_entries.h"

#include <toml++/toml.h>

#include <algorithm>
#include <tuple>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {
namespace {

std::string scalar_text(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
  if (const auto* real = node.as_floating_point()) return decimal(real->get());
  if (const auto* boolean = node.as_boolean()) return formatted("{}", boolean->get());
  return node.is_value() ? "a date or time" : "a table or list";
}

std::string text_of(const toml::node& node) {
  const toml::array* list = node.as_array();
  if (list == nullptr) return scalar_text(node);
  std::vector<std::string> items;
  for (const toml::node& item : *list) items.push_back(text_of(item));
  return formatted("[{}]", join(items, ", "));
}

// The parser recurses once for each dot in a key, so a long enough key would overflow the stack.
void refuse_long_lines(std::string_view text, std::string_view source) {
  toml::source_index number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    // A # may also begin the last line of a string, and a key may follow that.
    const bool is_comment = trim(line).starts_with('#') && !line.contains('{');
    // Only a table's name or what comes before an equals sign can be a key.
    const std::string_view keys =
        trim(line).starts_with('[') ? line : line.substr(0, line.rfind('='));
    if (!is_comment && std::ranges::count(keys, '.') > most_dots_a_line) {
      fail_in_scene(source, number, "this line is too long to be a setting");
    }
  }
}

}  // namespace

void fail_in_scene(std::string_view source, std::size_t line, std::string_view cause) {
  throw InputError("{}, line {}: {}", printable(source), line, cause);
}

SceneEntries read_entries(std::string_view text, std::string_view source) {
  refuse_long_lines(text, source);
  toml::table root;
  try {
    root = toml::parse(text);
  } catch (const toml::parse_error& error) {
    fail_in_scene(source, error.source().begin.line,
                  "not valid TOML: " + printable(error.description()));
  }

  // The parser counts characters from 1, and skips a byte order mark.
  const std::vector<std::string_view> lines =
      split(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0), '\n');
  const auto offset_of = [&](toml::source_position position) {
    const std::string_view line = lines.at(std::min<std::size_t>(position.line, lines.size()) - 1);
    std::size_t at = 0;
    for (toml::source_index column = 1; column < position.column && at < line.size(); ++column) {
      do ++at;
      while (at < line.size() && (line[at] & 0xC0) == 0x80);
    }
    return line.data() - text.data() + at;
  };

  SceneEntries entries;
  const auto add = [&](const std::string& key, const toml::node& node) {
    const toml::source_index line = node.source().begin.line;
    const SceneEntry entry{text_of(node), line, offset_of(node.source().begin),
                           offset_of(node.source().end), node.is_string() || node.is_number()};
    if (!entries.try_emplace(lowercase(key), entry).second) {
      fail_in_scene(source, line, printable(key) + " is set twice");
    }
  };
  for (const auto& [key, node] : root) {
    if (const toml::table* section = node.as_table()) {
      for (const auto& [name, value] : *section) {
        const std::string full = formatted("{}.{}", key.str(), name.str());
        // Without its quotes, a keyed parameter's name makes a table.
        const toml::table* inner = lowercase(key.str()) == "animation" ? value.as_table() : nullptr;
        if (inner == nullptr) {
          add(full, value);
          continue;
        }
        for (const auto& [last, keys] : *inner) add(formatted("{}.{}", full, last.str()), keys);
      }
    } else {
      add(std::string(key.str()), node);
    }
  }
  return entries;
}

std::string toml_comment(std::string_view text) {
  std::string plain(text);
  std::ranges::replace_if(plain, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  try {
    std::ignore = toml::parse("#" + plain);
  } catch (const toml::parse_error&) {
    std::ranges::replace_if(plain, [](unsigned char c) { return c > '~'; }, '?');
  }
  return plain;
}

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : toml_comment(text)) quoted.append(c == '"' || c == '\\' ? 1 : 0, '\\') += c;
  return quoted + '"';
}

}  // namespace spindrift
