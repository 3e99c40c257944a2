// Erodes a square of terrain, from a coarse grid to a fine one.
#pragma once

#include "simulations/noise/placing.h"
#include "simulations/terrain/drainage.h"
#include "simulations/terrain/terrain_params.h"

namespace spindrift {

// All that decides the result.
struct ErosionPlan {
  static constexpr std::uint32_t coarsest = 128, finest_of_all = 8192;

  // Throws InputError for periods that do not make a square.
  ErosionPlan(NoiseFrame start, const TerrainParams& terrain);

  // For a result that is to be shown in so many sample spacings.
  void suit(double spacings);
  bool operator==(const ErosionPlan&) const = default;

  NoiseFrame frame;  // The square starts at its region's origin.
  ErosionParams params;
  double water;
  std::int64_t side;  // In the frame's sample spacings.
  bool wraps;
  std::uint32_t finest = coarsest;  // How many cells across the last grid is.
};

// Mean thicknesses over the square, in values. What is not laid down again has left by the sea or
// the edge.
struct Ledger {
  double cut = 0, laid = 0;
};

// Every grid but the last is the same whatever the last one is, and so are the landforms.
class Erosion {
 public:
  static std::vector<KernelId> kernels();

  explicit Erosion(Backend& backend) : backend_(backend) {}

  // Starts again, unless that is its plan already.
  void follow(const ErosionPlan& plan);
  void forget() { plan_.reset(); }
  [[nodiscard]] bool is_done() const { return cells_ == plan_->finest && steps_left_ == 0; }
  // The share of its work that is done, roughly.
  [[nodiscard]] double progress() const;
  // One step. It waits for the device. If it throws, the plan is forgotten.
  void advance(ScratchPool& memory);

  // The rest are for after a step, and valid until the next.
  [[nodiscard]] std::uint32_t cells_across() const { return cells_; }
  [[nodiscard]] const Ledger& ledger() const { return ledger_; }
  [[nodiscard]] Raster uneroded() const { return raster_of(*level_->base); }
  // Height, flow, sediment or water.
  Raster map(MapKind kind);

 private:
  struct Level {
    Level(Backend& backend, const Ground& ground);

    std::unique_ptr<Buffer> heights, base, sediment;
  };

  [[nodiscard]] Raster raster_of(const Buffer& buffer) const {
    return {buffer, glm::uvec2(ground_.side), ground_.wraps != 0};
  }
  [[nodiscard]] Extent all() const { return {ground_.side, ground_.side}; }
  // How many cells high a value of 1 stands.
  [[nodiscard]] double rise() const {
    return plan_->frame.stack.height * cells_ / static_cast<double>(plan_->side);
  }
  void refine(ScratchPool& memory);
  void find_sea();
  void slump();
  void cut();
  void trace();

  Backend& backend_;
  std::optional<ErosionPlan> plan_;
  std::uint32_t cells_ = 0;
  int steps_left_ = 0;
  Ground ground_{};
  std::optional<Level> level_;
  std::optional<Drainage> drainage_;
  Scratch tallies_;
  Ledger ledger_;
  std::array<const Buffer*, 3> traces_{};  // Null until they are asked for.
};

}  // namespace spindrift
