// Computes one layer's own values, before they are shaped.
#pragma once

#include "simulations/noise/domain.h"
#include "simulations/noise/noise_frame.h"

namespace spindrift {

// Reads the files that the layers name, and throws whatever `fill_source` would.
void prepare_sources(ScratchPool& memory, const NoiseStack& stack);

// Adds the kernels that `fill_source` launches for a grid.
void add_source_kernels(const NoiseStack& stack, const Layer& layer, std::vector<KernelId>& ids);

// The layer must be one of the frame's. Each `variation` of a noise has another seed. Throws
// InputError for a file that cannot be read, or a rotated noise that should tile.
void fill_source(ScratchPool& memory, const NoiseFrame& frame, const Layer& layer, int variation,
                 const Domain& domain, Sampling results);

}  // namespace spindrift
