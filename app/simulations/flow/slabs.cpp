#include "simulations/flow/slabs.h"

#include <algorithm>
#include <utility>

#include "compute/copy.h"
#include "simulations/particles/particle_args.h"
#include "simulations/seed.h"

namespace spindrift {

Emitter emitter_of(const FlowParams& flow) {
  const EmitterParams& emitter = flow.emitter;
  return {.centre = triple(emitter.position),
          .size = triple(emitter.stretch * emitter.radius, emitter.thickness),
          .velocity = triple(emitter.velocity, emitter.scatter),
          .shape = emitter.has_points() ? SHAPE_BOX : static_cast<uint>(emitter.shape),
          .seed = Seeds(flow.seed, MAX_FLOW_OCTAVES).next(),
          .inertial = flow.inertial() ? 1U : 0U,
          .first_particle = 0,
          .jitter = {},
          .points = 0,
          .has_colours = 0,
          .pull = 0,
          .unused = 0};
}

Emitter Slabs::Source::emitter(const FlowParams& flow, std::size_t slab) const {
  Emitter emitter = emitter_of(flow);
  emitter.first_particle = slab * slab_size;
  emitter.pull = static_cast<float>(flow.emitter.pull);
  if (!found) return emitter;
  emitter.points = found->points.size();
  emitter.has_colours = found->has_colours && !flow.emitter.uses_palette ? 1 : 0;
  // Particles stay right on a surface for as long as each has a point of its own.
  if (!found->is_surface || std::cmp_greater(flow.count, emitter.points))
    emitter.jitter = triple(found->jitter);
  return emitter;
}

Slabs::Source Slabs::source_for(Backend& backend, const EmitterParams& emitter) const {
  if (!emitter.has_points()) return {emitter, nullptr, nullptr};
  const bool is_same = EmitterPoints::are_same(emitter, source_.params);
  if (is_same && &backend == backend_) return source_;
  const auto found =
      is_same ? source_.found : std::make_shared<EmitterPoints>(EmitterPoints::of(emitter));
  const std::span<const std::byte> bytes = std::as_bytes(std::span(found->points));
  const std::span<const std::byte> spare = bytes.first(SPARE_POINTS * sizeof(State));
  std::shared_ptr<Buffer> points = backend.allocate(bytes.size() + spare.size());
  backend.write(*points, 0, bytes);
  backend.write(*points, bytes.size(), spare);
  return {emitter, found, std::move(points)};
}

void Slabs::arrange(Backend& backend, const FlowParams& flow) {
  const auto resized = [&](const std::shared_ptr<Buffer>& old, std::uint32_t count) {
    const std::size_t bytes = count * sizeof(State);
    if (old && &backend == backend_ && old->bytes() == bytes) return old;
    std::shared_ptr<Buffer> buffer = backend.allocate(bytes);
    old ? copy_between(*backend_, *old, backend, *buffer) : backend.clear(*buffer);
    return buffer;
  };

  Source source = source_for(backend, flow.emitter);
  const bool keeps = source.found == source_.found;
  std::vector<Slab> next;
  for (const std::uint32_t count : slab_counts(flow.count)) {
    const Slab old = keeps && next.size() < slabs_.size() ? slabs_[next.size()] : Slab();
    const SpawnArgs args{source.emitter(flow, next.size()),
                         old.states ? std::min(old.count(), count) : 0};
    const Slab& slab = next.emplace_back(Slab{
        resized(old.states, count), flow.inertial() ? resized(old.velocities, count) : nullptr});
    backend.launch(kernels::particles::spawn(), {count - args.first_slot}, args,
                   {.particles = *slab.states,
                    .velocities = slab.velocities.get(),
                    .points = source.points.get()});
  }
  source_ = std::move(source);
  slabs_ = std::move(next);
  backend_ = &backend;
  count_ = flow.count;
}

}  // namespace spindrift
