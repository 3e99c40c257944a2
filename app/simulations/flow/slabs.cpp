#include "simulations/flow/slabs.h"

#include <algorithm>

#include "compute/copy.h"
#include "simulations/particles/particle_args.h"
#include "simulations/seed.h"

namespace spindrift {

Emitter emitter_of(const FlowParams& flow) {
  const EmitterParams& emitter = flow.emitter;
  return {.centre = triple(emitter.position),
          .size = triple(emitter.stretch * emitter.radius, emitter.thickness),
          .velocity = triple(emitter.velocity, emitter.scatter),
          .shape = static_cast<uint>(emitter.shape),
          .seed = Seeds(flow.seed, MAX_FLOW_OCTAVES).next(),
          .inertial = flow.inertial() ? 1U : 0U,
          .first_particle = 0};
}

void Slabs::arrange(Backend& backend, const FlowParams& flow) {
  const auto resized = [&](const std::shared_ptr<Buffer>& old, std::uint32_t count) {
    const std::size_t bytes = count * sizeof(State);
    if (old && &backend == backend_ && old->bytes() == bytes) return old;
    std::shared_ptr<Buffer> buffer = backend.allocate(bytes);
    old ? copy_between(*backend_, *old, backend, *buffer) : backend.clear(*buffer);
    return buffer;
  };

  std::vector<Slab> next;
  SpawnArgs args{emitter_of(flow), 0};
  for (const std::uint32_t count : slab_counts(flow.count)) {
    const Slab old = next.size() < slabs_.size() ? slabs_[next.size()] : Slab();
    const Slab& slab = next.emplace_back(Slab{
        resized(old.states, count), flow.inertial() ? resized(old.velocities, count) : nullptr});
    args.first_slot = old.states ? std::min(old.count(), count) : 0;
    backend.launch(kernels::particles::spawn(), {count - args.first_slot}, args,
                   {.particles = *slab.states, .velocities = slab.velocities.get()});
    args.emitter.first_particle += count;
  }
  slabs_ = std::move(next);
  backend_ = &backend;
  count_ = flow.count;
}

}  // namespace spindrift
