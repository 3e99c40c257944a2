#include "simulations/catalog.h"

#include <algorithm>

#include "core/embedded.h"
#include "core/error.h"
#include "core/text.h"
#include "params/scene_file.h"
#include "simulations/user/examples.h"

namespace spindrift {

Settings parse_any_scene(std::string_view text, std::string_view source, const Path& folder) {
  std::vector<const Schema*> schemas;
  for (const SimulationType& type : simulation_types()) schemas.push_back(&type.schema);
  Settings settings = parse_scene(text, source, schemas, folder);
  if (const Example* example = example_at(settings.kernel().saved_with))
    settings.attach(example->kernel());
  return settings;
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
  const auto is_its = [&](const SimulationType& type) {
    return type.schema.kernel_role == kernel.roles.begin()->first;
  };
  return *find_preset(std::ranges::find_if(simulation_types(), is_its)->schema.scene);
}

Settings with_assignments(Settings settings, const KernelFile& kernel) {
  for (const auto& [line, assignment] : kernel.assignments) {
    try {
      const auto [key, text] = sides_of(assignment);
      settings.set(trim(key), trim(text), Path(kernel.path).parent_path());
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", printable(kernel.path), line, error.what());
    }
  }
  return settings;
}

Preset scene_for(const std::shared_ptr<const KernelFile>& kernel) {
  Preset preset = preset_for(*kernel);
  preset.settings.attach(kernel);
  preset.settings = with_assignments(std::move(preset.settings), *kernel);
  return preset;
}

Settings read_scene_file(const Path& path) {
  return parse_any_scene(read_file(path, largest_scene_file), path.string(), path.parent_path());
}

Settings load_scene(std::string_view name) {
  if (const Preset* preset = find_preset(name)) return preset->settings;
  if (Path(name).has_extension() || is_there(name)) {
    return read_scene_file(name);
  }
  std::vector<std::string_view> names;
  for (const Preset& preset : presets()) names.push_back(preset.name);
  throw InputError("there is no preset '{}'; give a .toml file or one of {}", printable(name),
                   join(names, ", "));
}

}  // namespace spindrift
