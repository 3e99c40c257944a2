// Spheres that collide with each other, with a box and with a ball.
#pragma once

#include <glm/vec4.hpp>

#include "compute/primitives/neighbour_grid.h"
#include "engine/grain_params.h"
#include "engine/particle_system.h"

struct GrainArgs;

namespace spindrift {

struct GrainStates {
  std::vector<glm::vec4> positions;   // A position, then a shade from 0 to 1.
  std::vector<glm::vec4> velocities;  // A velocity in units a step, then the grain's number.

  static GrainStates at_start(const GrainParams& params);
};

class Grains final : public ParticleSystem {
 public:
  static std::vector<KernelId> kernels();

  // Keeps the grains, unless their count, size or start has changed. If it throws, nothing has.
  void configure(Backend& backend, const GrainParams& params);

  [[nodiscard]] std::int64_t count() const override { return params_.count; }
  void advance(SimTime time) override;
  void read_positions(const PositionSink& sink) const override;
  // Writes a ParticleVertex for each grain.
  void show(Buffer& vertices) const;

  // It follows the parameters' ball no faster than the grains can get out of its way.
  [[nodiscard]] glm::dvec3 ball() const { return ball_; }
  [[nodiscard]] Backend* backend() const { return backend_; }

  // `read` gives them in the order of their numbers, and `write` takes any order.
  [[nodiscard]] GrainStates read() const;
  void write(const GrainStates& states);

 private:
  struct Buffers {
    std::unique_ptr<Buffer> positions, velocities;
    std::optional<NeighbourGrid> grid;
  };

  void step(GrainArgs& args);
  void drop_a_ball();

  Backend* backend_ = nullptr;
  GrainParams params_;
  Buffers buffers_;
  std::unique_ptr<Buffer> palette_;
  StepClock clock_;
  glm::dvec3 ball_{0};
  std::uint32_t phase_ = 0, drops_ = 0;
  std::int64_t steps_since_drop_ = 0;
};

}  // namespace spindrift
