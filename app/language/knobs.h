// A kernel's PARAMs: the parameters that they make, and the variables that they become.
#pragma once

#include "language/mistakes.h"
#include "language/tokens.h"
#include "params/user_kernel.h"

namespace spindrift::language {

// `lines` are the file's own, which still have their comments. A shader's passes each come here,
// and may share a PARAM.
void take_knobs(Tokens& tokens, std::span<const std::string_view> lines, KernelFile& file,
                Mistakes& mistakes);

}  // namespace spindrift::language
