#include "simulations/terrain/erosion.h"

#include <bit>

#include "core/error.h"
#include "declared/erosion/add_detail.h"
#include "declared/erosion/cut.h"
#include "declared/erosion/slump.h"
#include "declared/erosion/traces.h"
#include "declared/erosion/widen.h"
#include "declared/layers/resample.h"

namespace spindrift {
namespace {

// In values over the square's width, for a great river and for a brook that drains one cell.
constexpr double least_fall = 0.12;
constexpr double brook_fall = 1.5;
// In cells. Rivers that drain more have been cut by the coarser grids, and would only become slots.
constexpr float largest_area = 2000;

// On each grid a river cuts back `power` times the root of its area in cells, over so many steps.
struct Schedule {
  int steps;
  double power;
  int slumps;  // Pairs of passes in each step.
};

Schedule schedule_for(std::uint32_t cells) {
  constexpr std::array<int, 7> steps{16, 10, 7, 5, 4, 3, 3};
  const int level = std::countr_zero(cells / ErosionPlan::coarsest);
  return {steps.at(level), level == 0 ? 1.2 : std::pow(0.7, level), level < 3 ? 6 : 3};
}

}  // namespace

ErosionPlan::ErosionPlan(NoiseFrame start, const TerrainParams& terrain)
    : frame(std::move(start)),
      params(terrain.erosion),
      water(terrain.water),
      side(spacings_in(frame.region.size.x)) {
  const glm::i64vec2 period = frame.stack.space.period;
  wraps = period.x > 0 && period.x == period.y;
  if (wraps) side = period.x;
  if (!wraps && period != glm::i64vec2(0))
    throw InputError("rivers tile only over a square; give noise.period the same x and y");
  suit(static_cast<double>(side));
}

void ErosionPlan::suit(double spacings) {
  const double cells = std::exp2(std::round(std::log2(spacings)));
  finest = static_cast<std::uint32_t>(std::clamp<double>(cells, coarsest, finest_of_all));
}

std::vector<KernelId> Erosion::kernels() {
  namespace erosion = kernels::erosion;
  std::vector<KernelId> ids = Drainage::kernels();
  ids.insert(ids.end(), {erosion::add_detail(), erosion::slump(), erosion::cut({.applies = false}),
                         erosion::cut({.applies = true}), erosion::widen({.starts = true}),
                         erosion::widen({.starts = false}), erosion::traces(),
                         kernels::layers::resample({.gradient = false})});
  return ids;
}

Erosion::Level::Level(Backend& backend, const Ground& ground) {
  for (auto* buffer : {&heights, &base, &sediment})
    *buffer = backend.allocate(Drainage::bytes_for(ground.side));
}

void Erosion::follow(const ErosionPlan& plan) {
  if (plan_ == plan) return;
  drainage_.reset();
  level_.reset();
  plan_.reset();
  const std::size_t bytes = (Drainage::buffers + 3) * Drainage::bytes_for(plan.finest + 1);
  if (bytes > backend_.free_memory()) {
    throw Error("eroding {0} by {0} cells takes {1} MiB, and {2} MiB are free", plan.finest,
                bytes >> 20, backend_.free_memory() >> 20);
  }
  plan_ = plan;
  cells_ = 0;
  steps_left_ = 0;
  ledger_ = {};
}

double Erosion::progress() const {
  const double size = 1.0 * cells_ / plan_->finest;
  return cells_ == 0 ? 0 : size * size * (1 - 0.75 * steps_left_ / schedule_for(cells_).steps);
}

void Erosion::advance(ScratchPool& memory) try {
  traces_ = {};
  if (steps_left_ == 0) refine(memory);
  --steps_left_;
  if (plan_->params.amount > 0) slump();
  drainage_->route(*level_->heights);
  if (plan_->params.amount > 0) cut();
} catch (...) {
  forget();
  throw;
}

// Without erosion there are only the rivers to find, on the last grid.
void Erosion::refine(ScratchPool& memory) {
  const TimedStage stage(backend_, "refining");
  const bool erodes = plan_->params.amount > 0;
  const Ground coarse = ground_;
  cells_ = !erodes ? plan_->finest : cells_ == 0 ? ErosionPlan::coarsest : 2 * cells_;
  steps_left_ = erodes ? schedule_for(cells_).steps : 1;
  ground_.side = plan_->wraps ? cells_ : cells_ + 1;
  ground_.wraps = plan_->wraps ? 1 : 0;
  ground_.outside = ground_.side * ground_.side;
  drainage_.reset();
  const std::optional<Level> before = std::exchange(level_, Level(backend_, ground_));

  NoiseFrame frame = plan_->frame;
  frame.refine(cells_, plan_->side);
  LayeredNoise(memory).fill(frame, {.size = all()}, *level_->base);
  if (!before) {
    backend_.copy(*level_->base, *level_->heights, level_->base->bytes());
    backend_.clear(*level_->sediment);
    find_sea();
    drainage_.emplace(backend_, ground_);
    return;
  }

  drainage_.emplace(backend_, ground_);
  const auto enlarge = [&](const Buffer& from, Buffer& to) {
    resample(backend_, {from, glm::uvec2(coarse.side), plan_->wraps}, {.to_own = glm::dmat3(0.5)},
             Region{.size = all()}, {&to});
  };
  enlarge(*before->heights, *level_->heights);
  enlarge(*before->sediment, *level_->sediment);
  enlarge(*before->base, drainage_->spare(0));
  backend_.launch(kernels::erosion::add_detail(), all(), {ground_, static_cast<float>(rise())},
                  {*level_->base, drainage_->spare(0), *level_->heights, *level_->sediment});
}

// Ground that tiles has no edge, so if it has no sea either, its lowest hundredth is the outlet.
void Erosion::find_sea() {
  ground_.sea = static_cast<float>(plan_->water);
  if (!plan_->wraps) return;
  std::vector<float> heights = read_all<float>(backend_, *level_->base);
  heights.resize(ground_.outside);
  const auto low = heights.begin() + std::ssize(heights) / 100;
  std::ranges::nth_element(heights, low);
  ground_.sea = std::max(ground_.sea, *low);
}

void Erosion::slump() {
  const TimedStage stage(backend_, "slumping");
  const ErosionParams& params = plan_->params;
  const kernels::erosion::SlumpArgs args{
      ground_, static_cast<float>(std::tan(glm::radians(params.angle)) / rise()),
      static_cast<float>(std::min(4 * params.amount, 1.0) / 8)};
  for (int pass = 0; pass < schedule_for(cells_).slumps; ++pass) {
    backend_.launch(kernels::erosion::slump(), all(), args,
                    {*level_->heights, drainage_->spare(0), *level_->sediment});
    backend_.launch(kernels::erosion::slump(), all(), args,
                    {drainage_->spare(0), *level_->heights, *level_->sediment});
  }
}

// No more is laid down than has been cut.
void Erosion::cut() {
  const ErosionParams& params = plan_->params;
  const Schedule schedule = schedule_for(cells_);
  const auto lake_depth = static_cast<float>(0.003 * std::pow(300, 1 - params.lakes));
  const Buffer& surface = drainage_->incise(
      *level_->heights,
      {.ground = ground_,
       .least_fall = static_cast<float>(least_fall / cells_),
       .brook_fall = static_cast<float>(brook_fall / cells_),
       .power = static_cast<float>(params.amount * schedule.power / schedule.steps),
       .largest_area = largest_area,
       .lake_depth = lake_depth});

  const TimedStage stage(backend_, "sediment");
  std::array<std::uint64_t, std::size_t{2} * TALLY_SLOTS> counts{};
  Buffer& tallies = tallies_.at_least(backend_, sizeof counts);
  kernels::erosion::CutArgs args{
      ground_, static_cast<float>(0.02 * params.sediment * std::sqrt(params.amount)), lake_depth,
      0};
  const auto launch = [&](bool applies) {
    backend_.launch(kernels::erosion::cut({.applies = applies}),
                    {ground_.side, (ground_.side - 1) / TALLY_ROWS + 1}, args,
                    {surface, *level_->heights, *level_->sediment, tallies});
  };
  backend_.clear(tallies);
  launch(false);
  backend_.read(tallies, 0, std::as_writable_bytes(std::span(counts)));
  glm::dvec2 cut_and_room(0);
  for (int i = 0; const std::uint64_t count : counts)
    cut_and_room[i++ % 2] += static_cast<double>(count);
  cut_and_room /= double{TALLY_STEPS} * cells_ * cells_;

  ledger_.cut += cut_and_room.x;
  const double laid = std::min(cut_and_room.y, ledger_.cut - ledger_.laid);
  ledger_.laid += laid;
  args.share = laid > 0 ? static_cast<float>(laid / cut_and_room.y) : 0;
  launch(true);
}

Raster Erosion::map(MapKind kind) {
  if (kind == MapKind::height) return raster_of(*level_->heights);
  if (traces_[0] == nullptr) trace();
  return raster_of(*traces_.at(std::to_underlying(kind) - std::to_underlying(MapKind::flow)));
}

void Erosion::trace() {
  const TimedStage stage(backend_, "maps");
  const Buffer& heights = *level_->heights;
  Drainage::Grade still{};
  still.ground = ground_;
  Buffer& levels = drainage_->flood(heights, still);

  // Half the width of a river that drained all of the square, in its widths.
  const double widest = 0.024 * plan_->params.rivers;
  const kernels::erosion::WidenArgs args{ground_, static_cast<float>(widest),
                                         static_cast<float>(0.00012 * cells_),
                                         static_cast<float>(3 * rise())};
  Buffer* reaches = &drainage_->spare(1);
  Buffer* other = &drainage_->spare(2);
  backend_.launch(kernels::erosion::widen({.starts = true}), all(), args,
                  {heights, drainage_->areas(), *reaches});
  for (int pass = 0; pass < std::ceil(0.3 * widest * cells_); ++pass) {
    backend_.launch(kernels::erosion::widen({.starts = false}), all(), args,
                    {heights, *reaches, *other});
    std::swap(reaches, other);
  }
  backend_.launch(kernels::erosion::traces(), all(),
                  {ground_, 1.0F / static_cast<float>(ground_.outside), 20, 50},
                  {heights, drainage_->areas(), *level_->sediment, *other, levels, *reaches});
  traces_ = {other, &levels, reaches};
}

}  // namespace spindrift
