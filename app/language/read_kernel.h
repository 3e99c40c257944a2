// Reads a user's kernel, and turns it into code for every backend.
#pragma once

#include "params/user_kernel.h"

namespace spindrift {

// Neither runs anything. Both throw InputError, with a line for each mistake that names its place.
std::shared_ptr<const KernelFile> read_kernel(const Path& path);
std::shared_ptr<const KernelFile> parse_kernel(std::string_view text, const std::string& path);

}  // namespace spindrift
