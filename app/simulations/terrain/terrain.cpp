#include "simulations/terrain/terrain.h"

#include "declared/terrain/pack_traces.h"
#include "simulations/terrain/scrolling_grid.h"
#include "simulations/terrain/terrain_grid.h"

namespace spindrift {

void Terrain::configure(Backend& backend, const Settings& settings) {
  auto params = settings.as<TerrainParams>();
  std::optional<ErosionPlan> plan;
  if (params.has_rivers()) {
    plan.emplace(Terrain().frame_ahead(settings, {}), params);
    TerrainGrid(plan->frame, params).require(MapKind::flow, plan->frame.region);
  }
  const NoiseFrame before = frame();
  NoiseSimulation::configure(backend, settings);
  if (plan_ && !plan) memory().drop<Erosion>();
  is_settled_ = is_settled_ && before == frame() && plan == plan_ &&
                params.layout().velocity == glm::dvec2(0);
  plan_ = std::move(plan);
  params_ = std::move(params);
}

bool Terrain::is_animated() const {
  return !plan_ && (params_.stack.space.speed != 0 || params_.stack.kernel);
}

void Terrain::step(SimTime time, const Target& target) {
  NoiseSimulation::step(time, {});
  if (target.form != Target::Form::samples) return;
  is_settled_ = false;
  if (!plan_) {
    fill_uneroded(*target.buffers.front());
    is_settled_ = !is_animated() && params_.layout().velocity == glm::dvec2(0);
    return;
  }
  auto& erosion = memory().kept<Erosion>();
  erode(erosion);
  show(erosion, target);
  is_settled_ = erosion.is_done();
}

void Terrain::fill_uneroded(Buffer& heights) {
  if (is_animated() || !effort_.reuses) return LayeredNoise(memory()).fill(frame(), heights);
  memory().kept<ScrollingGrid>().fill(memory(), frame(), heights);
}

void Terrain::erode(Erosion& erosion) {
  if (!effort_.reuses && effort_.finishes) erosion.forget();
  erosion.follow(*plan_);
  if (erosion.cells_across() == 0) {
    gauges_ = {
        Gauge("Cut away", "The mean depth that rivers have cut, over the height of a value of 1."),
        Gauge("Laid down",
              "How much of that is sediment now. The rest has left by the sea or the edge.")};
  }
  // In cells. A step over a small grid costs a GPU as much as one over 2^17.
  const bool gpu = memory().backend().info().gpu;
  for (std::int64_t work = gpu ? 1 << 20 : 1 << 17;
       !erosion.is_done() && (work > 0 || effort_.finishes);) {
    erosion.advance(memory());
    work -= std::max(erosion.cells_across() * erosion.cells_across(), gpu ? 1U << 17 : 0U);
    gauges_[0].add(erosion.ledger().cut);
    gauges_[1].add(erosion.ledger().laid);
  }
}

// Until the last grid, the noise gives the detail that erosion has not reached.
void Terrain::show(Erosion& erosion, const Target& target) {
  Backend& backend = memory().backend();
  const Region& region = frame().region;
  const auto read = [&](const Raster& raster, Buffer* to) {
    read_eroded(backend, raster, region.origin, static_cast<double>(plan_->side), region, {to});
    return to;
  };
  const auto spare = [&](int index) {
    return scratch_for(memory(), "trace", index, region.size.volume(), false).values;
  };

  const Box heights{{target.buffers.front()}, region.size};
  if (erosion.cells_across() == plan_->finest) {
    read(erosion.map(MapKind::height), heights.results.values);
  } else {
    fill_uneroded(*heights.results.values);
    add_box(backend, {{read(erosion.map(MapKind::height), spare(0))}, region.size}, heights,
            region.size);
    add_box(backend, {{read(erosion.uneroded(), spare(0))}, region.size}, heights, region.size, -1);
  }
  if (target.buffers.size() < 2) return;
  backend.launch(
      kernels::terrain::pack_traces(), region.size, {region.size.x},
      {*read(erosion.map(MapKind::flow), spare(0)), *read(erosion.map(MapKind::sediment), spare(1)),
       *read(erosion.map(MapKind::water), spare(2)), *target.buffers[1]});
}

std::unique_ptr<Grid> Terrain::grid(const Settings& settings, SimTime ahead) const {
  return std::make_unique<TerrainGrid>(frame_ahead(settings, ahead), settings.as<TerrainParams>());
}

namespace {

std::vector<KernelId> terrain_kernels(const Settings& settings) {
  std::vector<KernelId> ids = NoiseSimulation::kernels(settings);
  if (!settings.as<TerrainParams>().has_rivers()) return ids;
  std::ranges::copy(Erosion::kernels(), std::back_inserter(ids));
  ids.push_back(kernels::terrain::pack_traces());
  return ids;
}

// Rivers magnify the least rounding, so without fused multiply-adds only the landforms agree.
std::vector<Check> check_terrain(const SimulationType& type, Backend& backend) {
  std::vector<Check> checks = check_outputs(type, backend);
  TerrainParams params;
  params.erosion.amount = 0.5;
  const std::unique_ptr<Grid> grid = Terrain().grid(Settings::from(params), {});
  const Region region{.size = {129, 129}};
  grid->refine({}, spacings_in(region.size.x), params.resolution);
  const auto heights = backend.allocate(region.size.volume() * sizeof(float));
  ScratchPool memory(backend);
  grid->fill(memory, region, *heights);
  checks.push_back({.name = "erosion",
                    .values = read_all<float>(backend, *heights),
                    .tolerance = 0.03,
                    .stray_share = 0.03});
  return checks;
}

}  // namespace

extern SimulationType terrain_type() {
  static constexpr auto sizes = std::to_array<SizeKey>(
      {{"terrain.resolution", 768, 2, 96, NoiseSimulation::resized}, {"camera.detail", 0.3, 2}});
  return {.schema = schema_of<TerrainParams>(),
          .summary = "Noise as a landscape, to fly over, erode and export",
          .showcase = "alps",
          .item_name = "heights",
          .view = ViewKind::terrain,
          .outputs = NoiseSimulation::outputs,
          .make = make_simulation<Terrain>,
          .kernels = terrain_kernels,
          .sizes = sizes,
          .reuses_results = true,
          .check = check_terrain};
}

}  // namespace spindrift
