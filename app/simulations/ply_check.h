// Assimp hangs or crashes on a PLY that holds less than its header says, so that is checked first.
#pragma once

#include <expected>
#include <string>
#include <string_view>

namespace spindrift {

// The file in the one form that Assimp reads safely, or what is wrong with it.
std::expected<std::string, std::string_view> checked_ply(std::string file);

}  // namespace spindrift
