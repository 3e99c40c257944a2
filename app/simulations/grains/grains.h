// Spheres that collide with each other, with a box and with a ball.
#pragma once

#include <optional>

#include "compute/primitives/neighbour_grid.h"
#include "declared/grains/collide.h"
#include "simulations/grains/grain_params.h"
#include "simulations/particles/particle_system.h"

namespace spindrift {

class Grains final : public ParticleSystem {
 public:
  // It keeps the grains, unless their count, size or start has changed.
  void configure(Backend& backend, const GrainParams& params);
  void configure(Backend& backend, const Settings& settings) override {
    configure(backend, settings.as<GrainParams>());
  }

  [[nodiscard]] const GrainParams& params() const { return params_; }
  // It follows the parameters' ball no faster than the grains can get out of its way.
  [[nodiscard]] glm::dvec3 ball() const { return ball_; }

 private:
  static Start start_of(const GrainParams& params);
  void take_step() override;
  void drop_a_ball();

  GrainParams params_;
  GrainArgs args_{};
  std::optional<NeighbourGrid> grid_;
  glm::dvec3 ball_{0};
  std::uint32_t phase_ = 0, drops_ = 0;
  std::int64_t steps_since_drop_ = 0;
};

}  // namespace spindrift
