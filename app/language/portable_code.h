// Turns a user's kernel into text that all four compilers take, with every line where it was.
#pragma once

#include "language/outline.h"

namespace spindrift {

// It relies on the definitions in kernels/user/.
std::string portable_code(const std::vector<Token>& tokens, const Outline& outline);

}  // namespace spindrift
