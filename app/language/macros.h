// Bounds the work of glslang's preprocessor, which cannot be stopped once it has started.
#pragma once

#include <string_view>

namespace spindrift::language {

// Thirty lines of macros that each use the last one twice would fill any memory. This throws
// Mistake for a text whose macros make too much, or are nested too deeply.
//
// It writes them out without evaluating any #if. Where a name may have several definitions it
// takes them all, so it errs on the large side.
void require_modest_macros(std::string_view text);

}  // namespace spindrift::language
