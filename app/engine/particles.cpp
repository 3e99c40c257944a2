#include "engine/particles.h"

#include <algorithm>

#include "engine/seed.h"
#include "prelude/host.h"

#include "particles/flow_args.h"

namespace spindrift {

Emitter emitter_of(const FlowParams& flow) {
  Emitter emitter{};
  emitter.shape = static_cast<uint>(flow.shape);
  emitter.seed = Seeds(flow.seed, MAX_FLOW_OCTAVES).next();
  emitter.radius = static_cast<float>(flow.radius);
  emitter.thickness = static_cast<float>(flow.thickness);
  emitter.height = static_cast<float>(flow.height);
  return emitter;
}

std::vector<std::uint32_t> Particles::slab_counts(std::int64_t count) {
  std::vector<std::uint32_t> counts;
  for (; count > 0; count -= slab_size) counts.push_back(std::min(count, slab_size));
  return counts;
}

void Particles::arrange(Backend& backend, const FlowParams& flow) {
  const std::vector<std::uint32_t> counts = slab_counts(flow.count);
  std::vector<std::unique_ptr<Buffer>> next(counts.size());
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const bool reusable = &backend == backend_ && i < slabs_.size() &&
                          slabs_[i]->bytes() == counts[i] * sizeof(State);
    if (!reusable) next[i] = rebuilt_slab(backend, flow, i, counts[i]);
  }
  for (std::size_t i = 0; i < next.size(); ++i) {
    if (!next[i]) next[i] = std::move(slabs_[i]);
  }
  slabs_ = std::move(next);
  backend_ = &backend;
  count_ = flow.count;
}

std::unique_ptr<Buffer> Particles::rebuilt_slab(Backend& backend, const FlowParams& flow,
                                                std::size_t index, std::uint32_t count) const {
  std::unique_ptr<Buffer> slab = backend.allocate(count * sizeof(State));
  const Buffer* old = index < slabs_.size() ? slabs_[index].get() : nullptr;
  const std::size_t kept_bytes = old != nullptr ? std::min(old->bytes(), slab->bytes()) : 0;
  if (old != nullptr && &backend == backend_) {
    backend.copy(*old, *slab, kept_bytes);
  } else if (old != nullptr) {
    // In pieces: touching fresh pages for a whole slab takes longer than moving it.
    std::vector<std::byte> host(std::min<std::size_t>(kept_bytes, 4 << 20));
    for (std::size_t done = 0; done < kept_bytes; done += host.size()) {
      const auto piece = std::span(host).first(std::min(host.size(), kept_bytes - done));
      backend_->read(*old, done, piece);
      backend.write(*slab, done, piece);
    }
  }

  const auto kept = static_cast<uint>(kept_bytes / sizeof(State));
  const SpawnArgs args{emitter_of(flow), static_cast<uint>(index * slab_size) + kept, kept};
  backend.launch(backend.kernel(spawn_kernel), {count - kept}, args, {slab.get()});
  return slab;
}

std::vector<Particles::State> Particles::read() const {
  std::vector<State> states(count_);
  std::span<std::byte> rest = std::as_writable_bytes(std::span(states));
  for (const std::unique_ptr<Buffer>& slab : slabs_) {
    backend_->read(*slab, 0, rest.first(slab->bytes()));
    rest = rest.subspan(slab->bytes());
  }
  return states;
}

}  // namespace spindrift
