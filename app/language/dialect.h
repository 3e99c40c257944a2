// The words that a user's kernel is given, and what it may not do with them.
#pragma once

#include "language/outline.h"

namespace spindrift {

bool is_type(const Token& word);
bool is_keyword(const Token& word);
// A function of kernels/user/, or one that all four languages have.
bool is_built_in(const Token& word);
// One of those, for which GLSL turns an integer into a float.
bool takes_only_reals(const Token& word);
// A qualifier that changes nothing, such as `inline`, or the `in` of `in float x`.
bool is_filler(const Token& word, const Token& next);

// Throws InputError for what some backend would refuse or run differently, such as recursion, so
// that it is refused on all of them in the same words. The compilers check the rest.
void require_portable(const std::vector<Token>& tokens, const Outline& outline,
                      std::string_view path);

}  // namespace spindrift
