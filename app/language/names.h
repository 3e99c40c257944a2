// Lets a user's code have any names, beside GLSL's own and those of Spindrift's library.
#pragma once

#include "language/mistakes.h"
#include "language/tokens.h"

namespace spindrift::language {

// Leaves out what changes nothing, such as C's `static` or a `uniform` that the library has.
void drop_fillers(Tokens& tokens, Mistakes& mistakes);

// A name of the library's that the code does not declare itself becomes the library's. A variable
// that has the name of a keyword or of a function gets a suffix.
void settle_names(Tokens& tokens);

}  // namespace spindrift::language
