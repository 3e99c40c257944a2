// The files that were last opened or saved in the window, kept from one run to the next.
#pragma once

#include <vector>

#include "core/files.h"

namespace spindrift {

inline constexpr std::size_t most_recent_files = 8;

// The latest first. Those that are not there now are left out.
std::vector<Path> recent_files();
// Failing to keep the list is no error.
void add_recent_file(const Path& path);

}  // namespace spindrift
