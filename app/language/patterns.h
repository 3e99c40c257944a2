// The operations that work on each component alike, as what they become.
#pragma once

#include <string_view>

#include "language/spirv.h"

namespace spindrift::language {

// {0} to {3} stand for the operands. One that has two results has a pattern for each.
struct Pattern {
  std::string_view first, second{};
};

// Empty if there is none.
Pattern pattern_of(spv::Op op, std::uint32_t extended);

}  // namespace spindrift::language
