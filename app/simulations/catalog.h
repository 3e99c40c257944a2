// The presets, and scenes by name or from a file.
#pragma once

#include "core/files.h"
#include "simulations/registry.h"

namespace spindrift {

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

// Errors name `source`. Paths start from `folder`.
Settings parse_any_scene(std::string_view text, std::string_view source, const Path& folder = {});
// The plain preset that shows it.
const Preset& preset_for(const KernelFile& kernel);
// What its `#pragma set` lines make of those settings. Throws InputError, naming the line.
Settings with_assignments(Settings settings, const KernelFile& kernel);
// Both of those, with the kernel attached.
Preset scene_for(const std::shared_ptr<const KernelFile>& kernel);

Settings read_scene_file(const Path& path);
// A preset's name, or else a file's.
Settings load_scene(std::string_view name);

}  // namespace spindrift
