// Counts calls of `new`, the library's included.
#pragma once

#include <cstddef>

namespace spindrift::test {

// By this thread, so far.
std::size_t allocations();

}  // namespace spindrift::test
