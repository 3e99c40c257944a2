// The text that a GPU's compiler is given, and a disk cache of what it returns.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "compute/backend.h"
#include "core/source.h"

namespace spindrift {

// The constants, then a prelude, then the kernel.
std::string kernel_source(KernelId id, std::string_view prelude, LineMarks marks);

// Returns what `compile` returned for the same key in any earlier run. The key must hold all that
// the result depends on. A cache that is damaged or cannot be written only costs time.
std::string cached_binary(std::string_view key, const std::function<std::string()>& compile);

}  // namespace spindrift
