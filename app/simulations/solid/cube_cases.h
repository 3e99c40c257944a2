// The table of marching cubes, as kernels/solid/args.h lays it out.
#pragma once

#include <cstdint>
#include <vector>

namespace spindrift {

// Neighbouring cubes agree on every face, and no triangle's edge lies in one but the surface's own
// outline there. So each edge of the mesh has exactly two triangles.
std::vector<std::uint32_t> cube_cases();

}  // namespace spindrift
