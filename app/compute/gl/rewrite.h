// The rewrites that a kernel needs before it is GLSL, whose preprocessor cannot do them.
//
// NVIDIA's compiler does not fold integer arithmetic that feeds a `precise` value, nor drop code
// that an early return has cut off. Either one moves a kernel's arrays out of registers, which
// makes it up to ten times slower.
#pragma once

#include <string>
#include <string_view>

namespace spindrift::gl {

// Numbers the KERNEL's buffers, and moves them ahead of the first FUNCTION that takes one.
std::string with_buffers_declared(std::string_view source);

// Makes each FUNCTION return through one `precise` variable, which makes all the arithmetic behind
// it exact: GLSL does not allow `precise` on the return type itself. What follows an `if` that
// returns becomes its `else`.
std::string with_single_exits(std::string_view source);

// Writes out the body of each REPEAT and EACH_AXIS once for each turn, with a constant counter.
std::string with_loops_unrolled(std::string_view source);

}  // namespace spindrift::gl
