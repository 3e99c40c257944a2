// A terrain as the grid that exports and the library fill: its heights, eroded or not, and its
// maps.
#pragma once

#include "simulations/noise/noise_grid.h"
#include "simulations/terrain/erosion.h"

namespace spindrift {

// Reads one of erosion's rasters. Its square starts at `corner`, and is `side` samples across.
void read_eroded(Backend& backend, const Raster& raster, glm::dvec2 corner, double side,
                 const Domain& domain, Sampling results);

class TerrainGrid final : public NoiseGrid {
 public:
  TerrainGrid(const NoiseFrame& frame, TerrainParams params);

  [[nodiscard]] Shape shape() const override;
  void refine(glm::i64vec4 origin, std::int64_t samples, std::int64_t in_place_of) override;
  void fill(ScratchPool& memory, const Region& region, Buffer& samples) override;
  void sample(ScratchPool& memory, const Points& points, Sampling results) override;
  void require(MapKind map, const Region& region) const override;
  void prepare(ScratchPool& memory, MapKind map,
               const std::function<void(double)>& report) override;
  void fill_map(ScratchPool& memory, MapKind map, const Region& region, Buffer& samples) override;

 private:
  [[nodiscard]] bool needs_rivers(MapKind map) const;
  [[nodiscard]] ErosionPlan plan() const;
  void read(ScratchPool& memory, MapKind map, const Domain& domain, Sampling results);
  void paint(ScratchPool& memory, MapKind map, const Region& region, Buffer& pixels);
  Buffer& heights_with_apron(ScratchPool& memory, const Region& region,
                             std::uint32_t apron) override;

  NoiseFrame start_;  // Before any refining.
  TerrainParams params_;
  // Where the first sample of `start_` now is, and how many samples each of its own has become.
  glm::dvec2 corner_;
  double finer_ = 1;
};

}  // namespace spindrift
