#include "simulations/grid.h"

#include "declared/noise/normals.h"

namespace spindrift {

void find_normals(Backend& backend, const Buffer& heights, Extent size, double height,
                  Buffer& normals) {
  const kernels::noise::NormalArgs args{size.x, static_cast<float>(height)};
  backend.launch(kernels::noise::normals(), {size.x - 2, size.y - 2}, args,
                 {.heights = heights, .normals = normals});
}

}  // namespace spindrift
