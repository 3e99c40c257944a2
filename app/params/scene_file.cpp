#include "params/scene_file.h"

#include <ranges>
#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "params/scene_entries.h"

namespace spindrift {
namespace {

void take_version(SceneEntries& entries, std::string_view source) {
  const auto version = entries.extract("version");
  if (version && version.mapped().text != std::to_string(scene_file_version)) {
    fail_in_scene(source, version.mapped().line,
                  formatted("version is {}, and this Spindrift reads version {}",
                            printable(version.mapped().text), scene_file_version));
  }
}

const Schema& take_schema(SceneEntries& entries, std::string_view source,
                          std::span<const Schema* const> schemas) {
  const auto scene = entries.extract("scene");
  std::vector<std::string_view> names;
  for (const Schema* schema : schemas) {
    if (scene && lowercase(trim(scene.mapped().text)) == schema->scene) return *schema;
    names.push_back(schema->scene);
  }
  if (scene) {
    fail_in_scene(source, scene.mapped().line,
                  formatted("scene cannot be '{}'; it takes one of {}",
                            printable(scene.mapped().text), join(names, ", ")));
  }
  throw InputError("{} names no scene; before any [section], add scene = \"{}\"", printable(source),
                   join(names, "\" or \""));
}

std::string toml_value(const Parameter& parameter, const Value& value, const Path& folder) {
  std::string text = parameter.format(value);
  if (parameter.type == Type::path && !text.empty() && !folder.empty())
    text = Path(text)
               .lexically_proximate(std::filesystem::absolute(folder).lexically_normal())
               .generic_string();
  if (!parameter.is_numeric()) return toml_string(text);
  return parameter.components > 1 ? formatted("[{}]", text) : text;
}

std::string commented_line(const Parameter& parameter, const Value& value,
                           const Path& folder = {}) {
  return formatted("# {}\n# Takes {}.\n{} = {}\n", toml_comment(parameter.help),
                   parameter.allowed(), parameter.name(), toml_value(parameter, value, folder));
}

// Without its kernel, a scene keeps the values that it was opened with.
std::string kernel_table(const UserKernel& kernel) {
  if (!kernel && !kernel.is_missing()) return {};
  const std::string name = kernel ? Path(kernel.file->path).filename().string() : kernel.saved_with;
  std::string text = formatted(
      "\n[kernel]\n# Only a reminder: it runs when you open it, or name it with --kernel.\nfile = "
      "{}\n",
      toml_string(name));
  for (const Parameter& parameter : kernel.parameters())
    text += commented_line(parameter, kernel.value_of(parameter));
  if (kernel) return text;
  for (const auto& [key, numbers] : kernel.values) {
    const std::string list = join(numbers | std::views::transform(decimal), ", ");
    append(text, "{} = {}\n", key.substr(UserKernel::prefix.size()),
           numbers.size() > 1 ? formatted("[{}]", list) : list);
  }
  return text;
}

std::string animation_table(const Animation& animation) {
  if (animation == Animation()) return {};
  std::string text = "\n[animation]\n" +
                     commented_line(Animation::loop_parameter(), {animation.loop}) +
                     "# Each key is seconds, then a value, and perhaps \"linear\".\n";
  for (const auto& [key, track] : animation.tracks)
    append(text, "{} = {}\n", toml_string(key), track.format());
  return text;
}

}  // namespace

Settings parse_scene(std::string_view text, std::string_view source,
                     std::span<const Schema* const> schemas, const Path& folder) {
  SceneEntries entries = read_entries(text, source);
  take_version(entries, source);
  Settings settings(take_schema(entries, source, schemas));
  // References and keyframes come last, once all that they may name is there.
  for (const bool late : {false, true}) {
    for (const auto& [key, entry] : entries) {
      const std::optional<std::size_t> index = settings.schema().find(key);
      const Parameter* parameter = index ? &settings.schema().parameters[*index] : nullptr;
      if (late != (index ? parameter->type == Type::reference : key.starts_with(Animation::prefix)))
        continue;
      try {
        if (index && parameter->is_textual() && !entry.is_plain)
          throw InputError("{} takes {}, in quotes", key, parameter->allowed());
        const bool is_kernels = UserKernel::owns(key) && settings.schema().kernel_role;
        is_kernels ? settings.kernel().remember(key, entry.text)
                   : settings.set(key, entry.text, folder);
      } catch (const InputError& error) {
        fail_in_scene(source, entry.line, error.what());
      }
    }
  }
  return settings;
}

std::string format_scene(const Settings& settings, const Path& folder) {
  const Schema& schema = settings.schema();
  std::string text = formatted("version = {}\nscene = \"{}\"\n", scene_file_version, schema.scene);
  std::string_view table;
  for (const Section& section : schema.sections) {
    if (!settings.has(section)) continue;
    if (std::exchange(table, section.key) != section.key) text += formatted("\n[{}]\n", table);
    for (std::size_t i = section.first; i < section.end; ++i) {
      text += commented_line(schema.parameters[i], settings[i], folder);
    }
  }
  return text + kernel_table(settings.kernel()) + animation_table(settings.animation());
}

}  // namespace spindrift
