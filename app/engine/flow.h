// Particles carried by divergence-free noise, and drawn as they move.
#pragma once

#include <glm/glm.hpp>

#include "engine/particles.h"
#include "engine/time.h"

namespace spindrift {

// How particles reach the picture.
struct Lens {
  static constexpr float nearest = 0.05F;

  glm::mat4 to_clip{1};
  glm::ivec2 size{1};
  // How bright a particle at depth 1 makes its pixel, where 1 is white.
  float brightness = 1;
};

class Flow {
 public:
  // What a step writes for each pixel when drawing splats, and for each particle when drawing
  // points: a position, then RGBA bytes.
  static constexpr std::size_t light_bytes = 8;
  static constexpr std::size_t vertex_bytes = 16;

  static std::vector<KernelId> kernels(const FlowParams& flow);

  // Throws, naming the count that would fit. Memory is often promised first and found missing
  // later, so ask before allocating.
  void require_room(const Backend& backend, const FlowParams& flow) const;
  // Keeps the particles and the time. If it throws, nothing has changed.
  void configure(Backend& backend, const FlowParams& flow);

  // `outputs` is the light buffer for splats, or a vertex buffer for each slab for points. A step
  // of no time draws without moving anything.
  void step(SimTime time, const Lens& lens, std::span<Buffer* const> outputs);

  [[nodiscard]] const Particles& particles() const { return particles_; }

 private:
  FlowParams params_;
  Particles particles_;
  std::unique_ptr<Buffer> palette_;
  Drift phase_;
};

}  // namespace spindrift
