#include "params/scene_file.h"

#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {
namespace {

struct Entry {
  std::string text;  // As it would be typed after --set.
  toml::source_index line;
};
using Entries = std::map<std::string, Entry>;

[[noreturn]] void fail(std::string_view source, toml::source_index line, std::string_view cause) {
  throw InputError("{}, line {}: {}", printable(source), line, cause);
}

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
  for (const toml::node& item : *list) items.push_back(scalar_text(item));
  return formatted("[{}]", join(items, ", "));
}

// The parser recurses once for each dot in a key, so a long enough key would overflow the stack.
void refuse_long_lines(std::string_view text, std::string_view source) {
  constexpr std::ptrdiff_t most_dots = 200;
  toml::source_index number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    // A # may also begin the last line of a string, and a key may follow that.
    const bool is_comment = trim(line).starts_with('#') && line.find('{') == std::string_view::npos;
    if (!is_comment && std::ranges::count(line, '.') > most_dots) {
      fail(source, number, "this line is too long to be a setting");
    }
  }
}

Entries read_entries(std::string_view text, std::string_view source) {
  refuse_long_lines(text, source);
  toml::table root;
  try {
    root = toml::parse(text);
  } catch (const toml::parse_error& error) {
    fail(source, error.source().begin.line, "not valid TOML: " + printable(error.description()));
  }

  Entries entries;
  const auto add = [&](const std::string& key, const toml::node& node) {
    const toml::source_index line = node.source().begin.line;
    if (!entries.try_emplace(lowercase(key), Entry{text_of(node), line}).second) {
      fail(source, line, printable(key) + " is set twice");
    }
  };
  for (const auto& [key, node] : root) {
    if (const toml::table* section = node.as_table()) {
      for (const auto& [name, value] : *section) {
        add(formatted("{}.{}", key.str(), name.str()), value);
      }
    } else {
      add(std::string(key.str()), node);
    }
  }
  return entries;
}

void take_version(Entries& entries, std::string_view source) {
  const auto version = entries.extract("version");
  if (version && version.mapped().text != std::to_string(scene_file_version)) {
    fail(source, version.mapped().line,
         formatted("version is {}, and this Spindrift reads version {}",
                   printable(version.mapped().text), scene_file_version));
  }
}

const Schema& take_schema(Entries& entries, std::string_view source,
                          std::span<const Schema* const> schemas) {
  const auto scene = entries.extract("scene");
  std::vector<std::string_view> names;
  for (const Schema* schema : schemas) {
    if (scene && lowercase(trim(scene.mapped().text)) == schema->scene) return *schema;
    names.push_back(schema->scene);
  }
  if (scene) {
    fail(source, scene.mapped().line,
         formatted("scene cannot be '{}'; it takes one of {}", printable(scene.mapped().text),
                   join(names, ", ")));
  }
  throw InputError("{} names no scene; before any [section], add scene = \"{}\"", printable(source),
                   join(names, "\" or \""));
}

// A kernel's name and comments may be in any encoding, and TOML takes only valid UTF-8.
std::string ascii_only(std::string_view text) {
  std::string plain(text);
  std::ranges::replace_if(
      plain, [](unsigned char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; }, '?');
  return plain;
}

std::string toml_value(const Parameter& parameter, const Value& value) {
  std::string text = parameter.format(value);
  if (parameter.type == Type::choice) return formatted("\"{}\"", text);
  return parameter.components > 1 ? formatted("[{}]", text) : text;
}

std::string commented_line(const Parameter& parameter, const Value& value) {
  return formatted("# {}\n# Takes {}.\n{} = {}\n", ascii_only(parameter.help), parameter.allowed(),
                   parameter.name(), toml_value(parameter, value));
}

// Without its kernel, a scene keeps the values that it was opened with.
std::string kernel_table(const UserKernel& kernel) {
  if (!kernel && kernel.saved_with.empty() && kernel.values.empty()) return {};
  const std::string name =
      kernel ? Path(kernel.file->path()).filename().string() : kernel.saved_with;
  std::string text = formatted(
      "\n[kernel]\n# Only a reminder: it runs when you open it, or name it with --kernel.\nfile = "
      "\"{}\"\n",
      ascii_only(name));
  for (const Parameter& parameter : kernel.parameters())
    text += commented_line(parameter, kernel.value_of(parameter));
  if (kernel) return text;
  for (const auto& [key, value] : kernel.values) {
    text += formatted("{} = {}\n", key.substr(UserKernel::prefix.size()), value);
  }
  return text;
}

}  // namespace

Settings parse_scene(std::string_view text, std::string_view source,
                     std::span<const Schema* const> schemas) {
  Entries entries = read_entries(text, source);
  take_version(entries, source);
  Settings settings(take_schema(entries, source, schemas));
  for (const auto& [key, entry] : entries) {
    try {
      const bool is_kernels = UserKernel::owns(key) && settings.schema().kernel_role;
      is_kernels ? settings.kernel().remember(key, entry.text) : settings.set(key, entry.text);
    } catch (const InputError& error) {
      fail(source, entry.line, error.what());
    }
  }
  return settings;
}

std::string format_scene(const Settings& settings) {
  const Schema& schema = settings.schema();
  std::string text = formatted("version = {}\nscene = \"{}\"\n", scene_file_version, schema.scene);
  std::string_view table;
  for (const Section& section : schema.sections) {
    if (!settings.has(section)) continue;
    if (std::exchange(table, section.key) != section.key) text += formatted("\n[{}]\n", table);
    for (std::size_t i = section.first; i < section.end; ++i) {
      text += commented_line(schema.parameters[i], settings[i]);
    }
  }
  return text + kernel_table(settings.kernel());
}

}  // namespace spindrift
