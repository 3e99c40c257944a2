// Runs a user's `field`, `force` and `apply`. Each throws KernelStopped if a loop runs too long.
#pragma once

#include "params/user_kernel.h"
#include "simulations/flow/slabs.h"
#include "simulations/noise/domain.h"
#include "simulations/noise/noise_params.h"

namespace spindrift {

// It refers to the kernel's file. Throws InputError if that lacks the function.
KernelId user_kernel_id(const UserKernel& kernel, Role role);

// Of `noise`, only the frequency, the scale, the rotation and the offset count.
void fill_user_field(ScratchPool& memory, const UserKernel& kernel, const NoiseParams& noise,
                     double seconds, const Domain& domain, Buffer& samples);

// Writes 16 bytes a particle. `ageing` is the share of a lifetime that the step to come takes.
void find_user_forces(ScratchPool& memory, const UserKernel& kernel, const Slabs::Slab& slab,
                      double seconds, float ageing, Buffer& forces);

// Over the first `count` floats of as many `arrays` as the function takes.
inline constexpr std::uint32_t most_applied = 1 << 23;
void apply_user_kernel(ScratchPool& memory, const UserKernel& kernel, std::uint32_t count,
                       std::array<Buffer*, KernelFile::most_arrays> arrays, Buffer& results);

}  // namespace spindrift
