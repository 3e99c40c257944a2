// A flow's state on a backend, in slabs small enough for any API to bind and launch.
#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "declared/particles/spawn.h"
#include "simulations/flow/emitter_points.h"
#include "simulations/simulation.h"

namespace spindrift {

class Slabs {
 public:
  // A position, then an age from 0 to 1; or a velocity.
  using State = glm::vec4;

  struct Slab {
    std::shared_ptr<Buffer> states;
    std::shared_ptr<Buffer> velocities;  // Null without inertia.

    [[nodiscard]] std::uint32_t count() const { return states->bytes() / sizeof(State); }
  };

  // Moves to `backend` and changes the count, keeping the particles there are and spawning the
  // rest. With another picture or mesh, all are spawned. If it throws, nothing has changed.
  void arrange(Backend& backend, const FlowParams& flow);

  [[nodiscard]] std::span<const Slab> slabs() const { return slabs_; }
  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] Backend* backend() const { return backend_; }
  [[nodiscard]] Emitter emitter(const FlowParams& flow, std::size_t slab) const {
    return source_.emitter(flow, slab);
  }
  [[nodiscard]] const Buffer* points() const { return source_.points.get(); }

 private:
  // What particles are born from, with a picture's or a mesh's points on the backend.
  struct Source {
    [[nodiscard]] Emitter emitter(const FlowParams& flow, std::size_t slab) const;

    EmitterParams params;
    std::shared_ptr<const EmitterPoints> found;
    std::shared_ptr<Buffer> points;
  };
  [[nodiscard]] Source source_for(Backend& backend, const EmitterParams& emitter) const;

  Source source_;
  Backend* backend_ = nullptr;
  std::vector<Slab> slabs_;
  std::int64_t count_ = 0;
};

// Without its points or its pull, which are for particles that have been born there.
Emitter emitter_of(const FlowParams& flow);

}  // namespace spindrift
