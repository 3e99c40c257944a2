// Assimp hangs or crashes on a PLY that holds less than its header says, so that is checked first.
#pragma once

#include <string_view>

namespace spindrift {

// Empty if it is whole.
std::string_view fault_in_ply(std::string_view file);

}  // namespace spindrift
