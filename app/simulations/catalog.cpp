#include "simulations/catalog.h"

#include <algorithm>

#include "core/embedded.h"
#include "core/error.h"
#include "core/text.h"
#include "params/scene_file.h"

namespace spindrift {

Settings parse_any_scene(std::string_view text, std::string_view source, const Path& folder) {
  std::vector<const Schema*> schemas;
  for (const SimulationType& type : simulation_types()) schemas.push_back(&type.schema);
  return parse_scene(text, source, schemas, folder);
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
  for (const Role role : {Role::field, Role::force}) {
    for (const SimulationType& type : simulation_types()) {
      if (kernel.has(role) && type.schema.kernel_role == role)
        return *find_preset(type.schema.scene);
    }
  }
  throw InputError(
      "{} has only `apply`, which is for the library; a scene needs `field` or `force`",
      printable(kernel.path));
}

Settings read_scene_file(const Path& path) {
  return parse_any_scene(read_file(path, largest_scene_file), path.string(), path.parent_path());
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
