#include "simulations/terrain/drainage.h"

#include "core/error.h"
#include "declared/erosion/collect.h"
#include "declared/erosion/drain.h"
#include "declared/erosion/find_basins.h"
#include "declared/erosion/follow.h"
#include "declared/erosion/saddles.h"
#include "declared/erosion/spill.h"

namespace spindrift {
namespace {

namespace erosion = kernels::erosion;

// Each pass at least halves what is left, so only a device that is at fault takes more.
void count_pass(int& passes) {
  if (++passes > 40) throw Error("erosion's rivers do not end; this driver gives wrong results");
}

}  // namespace

std::vector<KernelId> Drainage::kernels() {
  return {erosion::drain(),
          erosion::find_basins(),
          erosion::saddles(),
          erosion::spill({.joins = false}),
          erosion::spill({.joins = true}),
          erosion::collect(),
          erosion::grade({.incises = false}),
          erosion::grade({.incises = true}),
          erosion::follow({.linear = false}),
          erosion::follow({.linear = true})};
}

Drainage::Drainage(Backend& backend, const Ground& ground)
    : backend_(backend),
      ground_(ground),
      receivers_(backend.allocate(bytes_for(ground.side))),
      areas_(backend.allocate(bytes_for(ground.side))),
      unfinished_(backend.allocate(sizeof(uint))) {
  for (auto& buffer : spare_) buffer = backend.allocate(bytes_for(ground.side));
  backend.clear(*unfinished_);
}

template <class Kernel, class Buffers>
bool Drainage::leaves_work(const Kernel& kernel, const Buffers& named) {
  backend_.launch(kernel, {ground_.side, ground_.side}, {ground_, ++stamp_}, named);
  uint stamp = 0;
  backend_.read(*unfinished_, 0, std::as_writable_bytes(std::span(&stamp, 1)));
  return stamp == stamp_;
}

void Drainage::route(const Buffer& heights) {
  const TimedStage stage(backend_, "routing");
  backend_.launch(
      erosion::drain(), {ground_.side, ground_.side}, {ground_, 0},
      {.heights = heights, .receivers = *receivers_, .basins = spare(0), .areas = *areas_});
  spill_basins(heights);
  sum_areas();
}

void Drainage::spill_basins(const Buffer& heights) {
  const auto& [basins, keys, tags, beyond, best_keys, best_tags] = spare_;
  for (int rounds = 0;; count_pass(rounds)) {
    for (int passes = 0;
         leaves_work(erosion::find_basins(), erosion::find_basins_buffers{*basins, *unfinished_});)
      count_pass(passes);
    backend_.clear(*best_keys);
    if (!leaves_work(erosion::saddles(),
                     erosion::saddles_buffers{heights, *basins, *keys, *tags, *beyond, *best_keys,
                                              *unfinished_}))
      return;
    backend_.clear(*best_tags);
    for (const bool joins : {false, true}) {
      backend_.launch(erosion::spill({.joins = joins}), {ground_.side, ground_.side}, {ground_, 0},
                      {*keys, *tags, *beyond, *best_keys, *best_tags, *basins, *receivers_});
    }
  }
}

void Drainage::sum_areas() {
  const TimedStage stage(backend_, "drainage area");
  const Buffer* links = receivers_.get();
  passes_ = 0;
  for (bool goes_on = true; goes_on; count_pass(passes_)) {
    Buffer& next_links = spare(1 + passes_ % 2);
    backend_.copy(*areas_, spare(0), areas_->bytes());
    goes_on = leaves_work(erosion::collect(), erosion::collect_buffers{*links, *areas_, next_links,
                                                                       spare(0), *unfinished_});
    std::swap(areas_, spare_[0]);
    links = &next_links;
  }
}

Buffer& Drainage::flood(const Buffer& heights, const Grade& grade) {
  return solve(heights, grade, false);
}

Buffer& Drainage::incise(const Buffer& heights, const Grade& grade) {
  flood(heights, grade);
  return solve(heights, grade, true);
}

Buffer& Drainage::solve(const Buffer& heights, const Grade& grade, bool incises) {
  const TimedStage stage(backend_, incises ? "incision" : "flooding");
  const Extent all{ground_.side, ground_.side};
  auto& [values, links, terms, next_values, next_links, next_terms] = spare_;
  backend_.launch(erosion::grade({.incises = incises}), all, grade,
                  {heights, *receivers_, *areas_, *links, *values, *terms});
  for (int pass = 0; pass < passes_; ++pass) {
    backend_.launch(erosion::follow({.linear = incises}), all, {ground_, 0},
                    {*links, *values, *terms, *next_links, *next_values, *next_terms});
    std::swap_ranges(spare_.begin(), spare_.begin() + 3, spare_.begin() + 3);
  }
  return *values;
}

}  // namespace spindrift
