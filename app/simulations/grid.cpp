#include "simulations/grid.h"

#include "declared/noise/normals.h"

namespace spindrift {

KernelId normals_kernel() { return kernels::noise::normals(); }

void find_normals(Backend& backend, const Buffer& heights, Extent size, double height, bool trim,
                  Buffer& normals) {
  if (!trim) backend.clear(normals);
  const kernels::noise::NormalArgs args{size.x, size.y, trim ? 1U : 0U, static_cast<float>(height)};
  backend.launch(kernels::noise::normals(), {size.x - 2, size.y - 2}, args,
                 {.heights = heights, .normals = normals});
}

}  // namespace spindrift
