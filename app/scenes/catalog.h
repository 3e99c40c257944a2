// The scenes and presets that there are.
#pragma once

#include "core/files.h"
#include "scenes/scene.h"

namespace spindrift {

std::span<const SceneType> scene_types();
const SceneType& type_of(const Settings& settings);

struct Preset {
  std::string name;
  std::string description;  // The comment on the file's first line.
  Settings settings;
};

inline constexpr std::string_view opening_preset = "spindrift";

// In alphabetical order.
std::span<const Preset> presets();
// Ignores letter case. Null if there is none of that name.
const Preset* find_preset(std::string_view name);

// Errors name `source`.
Settings parse_any_scene(std::string_view text, std::string_view source);
// The plain preset that shows it. Throws InputError if it has neither a field nor a force.
const Preset& preset_for(const KernelFile& kernel);

Settings read_scene_file(const Path& path);
// A preset's name, or else a file's.
Settings load_scene(std::string_view name);

}  // namespace spindrift
