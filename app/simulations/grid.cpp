#include "simulations/grid.h"

#include "core/error.h"
#include "declared/noise/normals.h"

namespace spindrift {

void Grid::require(MapKind map, const Region& /*region*/) const {
  if (map >= MapKind::flow)
    throw InputError("only a terrain has a map of {}", map_names.at(std::to_underlying(map)));
}

void Grid::prepare(ScratchPool& /*memory*/, MapKind /*map*/,
                   const std::function<void(double)>& /*report*/) {}

// With an apron, the normals on a chunk's edge are the ones that its neighbour has.
void Grid::fill_map(ScratchPool& memory, MapKind map, const Region& region, Buffer& samples) {
  if (map == MapKind::height) return fill(memory, region, samples);
  require(map, region);
  const Buffer& heights = heights_with_apron(memory, region, 1);
  memory.backend().launch(kernels::noise::normals({.slopes = map == MapKind::slope}), region.size,
                          {region.size.x + 2, static_cast<float>(shape().height)},
                          {.heights = heights, .normals = samples});
}

Buffer& Grid::heights_with_apron(ScratchPool& memory, const Region& region, std::uint32_t apron) {
  const Region around = region.with_apron(apron);
  Buffer& heights = memory.at_least("heights", 0, around.size.volume() * sizeof(float));
  fill(memory, around, heights);
  return heights;
}

}  // namespace spindrift
