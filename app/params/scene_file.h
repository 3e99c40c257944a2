// Scene files: TOML that holds a version, a scene's name and any of its parameters.
#pragma once

#include "params/settings.h"

namespace spindrift {

inline constexpr int scene_file_version = 1;
inline constexpr std::size_t largest_scene_file = 256 << 10;

// In each of these, `folder` is that of the file, which paths are relative to. Without one they are
// read from the working folder, and written whole.

// Throws InputError, naming `source`, the line and the cause.
Settings parse_scene(std::string_view text, std::string_view source,
                     std::span<const Schema* const> schemas, const Path& folder = {});

// Every parameter, with its help as a comment.
std::string format_scene(const Settings& settings, const Path& folder = {});
// A file's text with the values of `settings`. Its comments stay, and where it can, so does all the
// rest. `old_text` may be anything.
std::string rewrite_scene(std::string_view old_text, const Settings& settings,
                          const Path& folder = {});

}  // namespace spindrift
