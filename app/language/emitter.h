// Turns SPIR-V into one text in the kernel dialect, which every backend compiles.
#pragma once

#include <cstdint>
#include <span>

#include "params/user_kernel.h"

namespace spindrift::language {

struct Surroundings {
  bool has_pixels = false;  // Which derivatives need.
  int own_words = 0;        // Of a particle.
};

// It defines `run_user_code`, which kernels/user/call.h declares. Throws Mistake.
Program emit(std::span<const std::uint32_t> spirv, Surroundings surroundings);

}  // namespace spindrift::language
