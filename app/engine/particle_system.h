// What flows and grains have in common, which is all that an export of their positions needs.
#pragma once

#include <functional>
#include <glm/vec3.hpp>
#include <span>

#include "compute/backend.h"
#include "engine/time.h"

namespace spindrift {

// What OpenGL reads of a particle: a position, then RGBA bytes.
struct ParticleVertex {
  glm::vec3 position;
  std::uint32_t colour;
};

class ParticleSystem : NonMovable {
 public:
  using PositionSink = std::function<void(std::span<const glm::vec3>)>;

  virtual ~ParticleSystem() = default;

  [[nodiscard]] virtual std::int64_t count() const = 0;
  // Without drawing anything.
  virtual void advance(SimTime time) = 0;
  // In pieces, in the order of the particles' numbers.
  virtual void read_positions(const PositionSink& sink) const = 0;
};

// For a buffer of 16-byte records that start with a position.
void read_positions_of(Backend& backend, const Buffer& buffer,
                       const ParticleSystem::PositionSink& sink);

}  // namespace spindrift
