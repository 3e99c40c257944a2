// The GLSL compiler. Each of these adds what it finds wrong to `mistakes`, and then returns
// nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "language/mistakes.h"

namespace spindrift::language {

// Without comments or macros, and with every line where it was.
std::string preprocessed(const std::string& text, Mistakes& mistakes);
// SPIR-V, as it is before any optimising, of a fragment shader.
std::vector<std::uint32_t> compiled(const std::string& text, Mistakes& mistakes);

}  // namespace spindrift::language
