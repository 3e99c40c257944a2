#include "simulations/terrain/terrain_grid.h"

#include "core/error.h"
#include "declared/terrain/paint.h"

namespace spindrift {

void read_eroded(Backend& backend, const Raster& raster, glm::dvec2 corner, double side,
                 const Domain& domain, Sampling results) {
  Pose pose{.centre = {corner, 0}, .to_own = glm::dmat3(spacings_in(raster.size.x) / side)};
  if (raster.wraps && side == std::round(side))
    pose.space = {.dimensions = 2, .period = {side, side, 0, 0}};
  resample(backend, raster, pose, domain, results);
}

TerrainGrid::TerrainGrid(const NoiseFrame& frame, TerrainParams params)
    : NoiseGrid(frame), start_(frame), params_(std::move(params)), corner_(frame.region.origin) {}

Grid::Shape TerrainGrid::shape() const {
  Shape found = NoiseGrid::shape();
  found.is_terrain = true;
  found.water = params_.water;
  if (needs_rivers(MapKind::height)) found.has_gradients = true;
  return found;
}

void TerrainGrid::refine(glm::i64vec4 origin, std::int64_t samples, std::int64_t in_place_of) {
  NoiseGrid::refine(origin, samples, in_place_of);
  const double factor = static_cast<double>(samples) / static_cast<double>(in_place_of);
  corner_ = (corner_ - glm::dvec2(origin)) * factor;
  finer_ *= factor;
}

bool TerrainGrid::needs_rivers(MapKind map) const {
  return params_.erosion.amount > 0 || (map >= MapKind::flow && map <= MapKind::water);
}

ErosionPlan TerrainGrid::plan() const {
  ErosionPlan found(start_, params_);
  found.suit(static_cast<double>(found.side) * finer_);
  return found;
}

void TerrainGrid::require(MapKind map, const Region& region) const {
  if (!needs_rivers(map)) return;
  const ErosionPlan square = plan();
  const double side = static_cast<double>(square.side) * finer_;
  if (side > ErosionPlan::finest_of_all + 0.5) {
    throw InputError("erosion and its maps reach {} samples a side, and this has {:.0f}",
                     ErosionPlan::finest_of_all + 1, side);
  }
  const glm::dvec2 first = glm::dvec2(region.origin) - corner_;
  const glm::dvec2 last = first + glm::dvec2(region.size.x - 1, region.size.y - 1);
  if (square.wraps || (std::min(first.x, first.y) > -0.5 && std::max(last.x, last.y) < side + 0.5))
    return;
  throw InputError(
      "erosion and its maps cover the samples from {:.0f},{:.0f} to {:.0f},{:.0f}, and this "
      "reaches beyond them; fit the size to the scene, or change terrain.resolution or "
      "start.origin",
      corner_.x, corner_.y, corner_.x + side, corner_.y + side);
}

void TerrainGrid::prepare(ScratchPool& memory, MapKind map,
                          const std::function<void(double)>& report) {
  if (!needs_rivers(map)) return;
  auto& erosion = memory.kept<Erosion>();
  for (erosion.follow(plan()); !erosion.is_done(); erosion.advance(memory))
    report(erosion.progress());
}

void TerrainGrid::read(ScratchPool& memory, MapKind map, const Domain& domain, Sampling results) {
  prepare(memory, map, [](double /*done*/) {});
  read_eroded(memory.backend(), memory.kept<Erosion>().map(map), corner_,
              static_cast<double>(plan().side) * finer_, domain, results);
}

void TerrainGrid::fill(ScratchPool& memory, const Region& region, Buffer& samples) {
  if (!needs_rivers(MapKind::height)) return NoiseGrid::fill(memory, region, samples);
  require(MapKind::height, region);
  read(memory, MapKind::height, region, {&samples});
}

void TerrainGrid::sample(ScratchPool& memory, const Points& points, Sampling results) {
  if (!needs_rivers(MapKind::height)) return NoiseGrid::sample(memory, points, results);
  if (points.count > 0) read(memory, MapKind::height, points, results);
}

Buffer& TerrainGrid::heights_with_apron(ScratchPool& memory, const Region& region,
                                        std::uint32_t apron) {
  if (!needs_rivers(MapKind::height)) return NoiseGrid::heights_with_apron(memory, region, apron);
  const Region around = region.with_apron(apron);
  Buffer& heights = memory.at_least("heights", 0, around.size.volume() * sizeof(float));
  read(memory, MapKind::height, around, {&heights});
  return heights;
}

void TerrainGrid::fill_map(ScratchPool& memory, MapKind map, const Region& region,
                           Buffer& samples) {
  if (map < MapKind::flow) return NoiseGrid::fill_map(memory, map, region, samples);
  require(map, region);
  map <= MapKind::water ? read(memory, map, region, {&samples})
                        : paint(memory, map, region, samples);
}

void TerrainGrid::paint(ScratchPool& memory, MapKind map, const Region& region, Buffer& pixels) {
  const double rise = shape().height;
  const auto radius = [&](double share) {
    return static_cast<uint>(std::clamp(std::round(share * rise), 1.0, 64.0));
  };
  const auto trace = [&](MapKind kind) -> Buffer* {
    if (!needs_rivers(map)) return nullptr;
    Buffer* samples =
        scratch_for(memory, "trace", std::to_underlying(kind), region.size.volume(), false).values;
    read(memory, kind, region, {samples});
    return samples;
  };
  const uint lie = radius(LIE_RADIUS);
  const uint bump = radius(BUMP_RADIUS);
  memory.backend().launch(kernels::terrain::paint({.splat = map == MapKind::splat}), region.size,
                          {params_.scenery(), region.size.x, lie, bump, static_cast<float>(rise),
                           static_cast<float>(rise / lie), static_cast<float>(rise / bump),
                           needs_rivers(map) ? 1U : 0U},
                          {heights_with_apron(memory, region, lie), trace(MapKind::sediment),
                           trace(MapKind::water), pixels});
}

}  // namespace spindrift
