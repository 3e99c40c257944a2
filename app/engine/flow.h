// Particles carried by divergence-free noise and other forces, and drawn as they move.
#pragma once

#include <glm/glm.hpp>

#include "engine/particle_system.h"
#include "engine/particles.h"

namespace spindrift {

// How particles reach the picture.
struct Lens {
  static constexpr float nearest = 0.05F;

  glm::mat4 to_clip{1};
  glm::ivec2 size{1};
  // How bright a particle at depth 1 makes its pixel, where 1 is white.
  float brightness = 1;
  glm::vec3 eye{0};
  float aperture = 0;  // Its radius, in the scene's units.
  float focus = 1;     // The depth that is sharp.
  float shutter = 0;   // Seconds of its path that a particle lights, if there are few enough.
};

// A flow's forces at one moment.
struct FlowField {
  FlowParams params;
  std::uint32_t phase = 0;
  SimTime time{};

  static FlowField after(const FlowParams& params, SimTime time);
  // Those of particles without inertia, in units a second; zero inside the obstacle.
  [[nodiscard]] std::vector<glm::vec3> velocities(Backend& backend,
                                                  std::span<const glm::vec3> positions) const;
};

// It moves in steps of 1/60 s, however the time comes, so that a seed always gives the same flow.
class Flow final : public ParticleSystem {
 public:
  // The size of the buffer that splats are added up in.
  static std::size_t light_bytes(glm::ivec2 size);
  // Those that `step` needs.
  static std::vector<KernelId> kernels(const FlowParams& flow);

  // Keeps the particles and the time. If it throws, nothing has changed. A count that does not fit
  // in memory is refused with the one that would.
  void configure(Backend& backend, const FlowParams& flow);

  // `outputs` is the light buffer for splats, or a vertex buffer for each slab for points. A step
  // of no time draws without moving anything.
  void step(SimTime time, const Lens& lens, std::span<Buffer* const> outputs);

  [[nodiscard]] std::int64_t count() const override { return particles_.count(); }
  void advance(SimTime time) override;
  void read_positions(const PositionSink& sink) const override;

  [[nodiscard]] const Particles& particles() const { return particles_; }
  [[nodiscard]] const FlowField& field() const { return field_; }

  // Memory is often promised first and found missing later, so ask before allocating anything.
  enum class Needs { state, state_and_vertices };
  void require_room(const Backend& backend, const FlowParams& flow, Needs needs) const;

 private:
  // One step or none, drawn if there is a lens.
  void run(bool stepping, const Lens* lens, std::span<Buffer* const> outputs);

  FlowField field_;
  Particles particles_;
  std::unique_ptr<Buffer> palette_;
  std::unique_ptr<Buffer> pushes_;  // A user's forces on one slab; null without a kernel.
  StepClock clock_;
};

}  // namespace spindrift
