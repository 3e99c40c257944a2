// A terrain as it runs: it keeps what has not changed, and may erode over several frames.
#pragma once

#include "simulations/terrain/erosion.h"

namespace spindrift {

class Terrain final : public NoiseSimulation {
 public:
  Terrain() : NoiseSimulation(layout_of<TerrainParams>) {}

  void configure(Backend& backend, const Settings& settings) override;
  // With rivers, the target has a second buffer.
  void step(SimTime time, const Target& target) override;
  [[nodiscard]] std::unique_ptr<Grid> grid(const Settings& settings, SimTime ahead) const override;
  [[nodiscard]] std::span<const Gauge> gauges() const override {
    return std::span(gauges_).first(params_.erosion.amount > 0 ? 2 : 0);
  }

  [[nodiscard]] const TerrainParams& params() const { return params_; }
  // Whether a step would write just what the last one did.
  [[nodiscard]] bool is_settled() const { return is_settled_ && effort_.reuses; }

 private:
  [[nodiscard]] bool is_animated() const;
  void fill_uneroded(Buffer& heights);
  void erode(Erosion& erosion);
  void show(Erosion& erosion, const Target& target);

  TerrainParams params_;
  std::optional<ErosionPlan> plan_;  // If it has rivers.
  bool is_settled_ = false;
  std::array<Gauge, 2> gauges_;
};

}  // namespace spindrift
