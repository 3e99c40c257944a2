// The text that a compiler is given, and a disk cache of what it returns.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "compute/backend.h"

namespace spindrift {

// The last two are C++, for the CPU.
enum class Language { cuda, opencl, glsl, scalar, vectors };

// The constants, a prelude, the kernel, and last any user's code.
std::string kernel_source(KernelId id, Language language);

struct Binary {
  std::string bytes;
  std::filesystem::path file;  // It starts with them. Empty if they could not be cached.
};

// Returns what `compile` returned for the same key in any earlier run. The key must hold all that
// the result depends on. A cache that is damaged or cannot be written only costs time.
inline constexpr std::size_t largest_binary = 64 << 20;
Binary cached_binary(std::string_view key, const std::function<std::string()>& compile);

}  // namespace spindrift
