#include "scenes/catalog.h"

#include <algorithm>

#include "core/embedded.h"
#include "core/error.h"
#include "core/text.h"
#include "params/scene_file.h"
#include "scenes/clouds.h"
#include "scenes/field.h"
#include "scenes/flow.h"
#include "scenes/grains.h"
#include "scenes/terrain.h"

namespace spindrift {

std::span<const SceneType> scene_types() {
  static const std::array types{flow_scene(), grains_scene(), field_scene(), terrain_scene(),
                                clouds_scene()};
  return types;
}

const SceneType& type_of(const Settings& settings) {
  return *std::ranges::find(scene_types(), &settings.schema(),
                            [](const SceneType& type) { return &type.schema; });
}

Settings parse_any_scene(std::string_view text, std::string_view source) {
  std::vector<const Schema*> schemas;
  for (const SceneType& type : scene_types()) schemas.push_back(&type.schema);
  return parse_scene(text, source, schemas);
}

std::span<const Preset> presets() {
  static const std::vector<Preset> all = [] {
    std::vector<Preset> list;
    for (const auto& [path, text] : embedded_files()) {
      if (!path.starts_with("assets/presets/")) continue;
      const std::string_view comment = text.substr(1, text.find('\n'));
      list.push_back(
          {Path(path).stem().string(), std::string(trim(comment)), parse_any_scene(text, path)});
    }
    return list;
  }();
  return all;
}

const Preset* find_preset(std::string_view name) {
  const auto preset = std::ranges::find(presets(), lowercase(name), &Preset::name);
  return preset != presets().end() ? &*preset : nullptr;
}

const Preset& preset_for(const KernelFile& kernel) {
  if (kernel.has(Role::field)) return *find_preset("field");
  if (kernel.has(Role::force)) return *find_preset("flow");
  throw InputError(
      "{} has only `apply`, which is for the library; a scene needs `field` or `force`",
      printable(kernel.path()));
}

Settings read_scene_file(const Path& path) {
  return parse_any_scene(read_file(path, largest_scene_file), path.string());
}

Settings load_scene(std::string_view name) {
  if (const Preset* preset = find_preset(name)) return preset->settings;
  std::error_code ignored;
  if (Path(name).has_extension() || std::filesystem::exists(name, ignored)) {
    return read_scene_file(name);
  }
  std::vector<std::string_view> names;
  for (const Preset& preset : presets()) names.push_back(preset.name);
  throw InputError("there is no preset '{}'; give a .toml file or one of {}", printable(name),
                   join(names, ", "));
}

}  // namespace spindrift
