#include "simulations/particles/particle_system.h"

#include "compute/copy.h"
#include "core/error.h"
#include "declared/particles/show.h"

namespace spindrift {

std::vector<KernelId> ParticleSystem::kernels_with(std::vector<KernelId> own) {
  for (const int drawing : {DRAW_SPLATS, DRAW_POINTS})
    own.push_back(kernels::particles::show({.drawing = drawing}));
  return own;
}

void ParticleSystem::arrange(Backend& backend, const Setup& setup, bool afresh,
                             const Start& start) {
  if (setup.count > slab_size) throw Error("a ParticleSystem holds up to {} particles", slab_size);
  afresh |= setup.count != setup_.count;
  std::unique_ptr<Buffer> palette;
  if (!is_on(backend) || setup.palette != setup_.palette)
    palette = palette_buffer(backend, setup.palette);

  if (afresh || !is_on(backend)) {
    std::unique_ptr<Buffer> positions = backend.allocate(setup.count * sizeof(glm::vec4));
    std::unique_ptr<Buffer> velocities = backend.allocate(positions->bytes());
    if (afresh) {
      ParticleStates states{std::vector<glm::vec4>(setup.count),
                            std::vector<glm::vec4>(setup.count)};
      for (std::int64_t number = 0; number < setup.count; ++number) {
        const Particle particle = start(number);
        states.positions[number] = {particle.position, particle.shade};
        states.velocities[number] = {particle.velocity, number};
      }
      write_all(backend, *positions, states.positions);
      write_all(backend, *velocities, states.velocities);
    } else {
      copy_between(*backend_, *positions_, backend, *positions);
      copy_between(*backend_, *velocities_, backend, *velocities);
    }
    positions_ = std::move(positions);
    velocities_ = std::move(velocities);
  }
  if (palette) palette_ = std::move(palette);
  backend_ = &backend;
  setup_ = setup;
}

void ParticleSystem::step(SimTime time, const Target& target) {
  for (std::uint32_t steps = clock_.advance(time * setup_.substeps); steps > 0; --steps)
    take_step();
  if (target.form != Target::Form::nothing) show(target);
}

void ParticleSystem::show(const Target& target) const {
  const bool splats = target.form == Target::Form::light;
  Buffer* drawn = target.buffers.front();
  if (splats) backend_->clear(*drawn);
  backend_->launch(
      kernels::particles::show({.drawing = splats ? DRAW_SPLATS : DRAW_POINTS}), all(),
      {.screen = screen_of(target.lens, setup_.count),
       .lead = static_cast<float>(seconds(clock_.lead()) / seconds(fixed_step) * setup_.step_time),
       .inverse_top_speed = static_cast<float>(setup_.top_speed > 0 ? 1 / setup_.top_speed : 0),
       .wall = static_cast<float>(setup_.wall),
       .to_seconds = static_cast<float>(to_seconds())},
      {.positions = *positions_,
       .velocities = *velocities_,
       .palette = *palette_,
       .light = splats ? drawn : nullptr,
       .vertices = splats ? nullptr : drawn});
}

Column ParticleSystem::column_of(std::string_view attribute) const {
  if (attribute == "velocity") return {*velocities_, 0, 3, velocities_.get(), to_seconds()};
  return attribute == "shade" ? Column{*positions_, 3, 1, velocities_.get()}
                              : Column{*positions_, 0, 3, velocities_.get()};
}

void ParticleSystem::read(std::string_view attribute, std::size_t /*slab*/, Buffer& to) {
  column_of(attribute).copy(*backend_, all().x, to, Copy::to_array);
}

void ParticleSystem::write(std::string_view attribute, std::size_t /*slab*/, Buffer& from) {
  column_of(attribute).copy(*backend_, all().x, from, Copy::to_records);
}

ParticleStates ParticleSystem::states() const {
  const ParticleStates stored{read_all<glm::vec4>(*backend_, *positions_),
                              read_all<glm::vec4>(*backend_, *velocities_)};
  ParticleStates ordered = stored;
  for (std::size_t i = 0; i < stored.positions.size(); ++i) {
    const auto number = static_cast<std::size_t>(stored.velocities[i].w);
    ordered.positions.at(number) = stored.positions[i];
    ordered.velocities.at(number) = stored.velocities[i];
  }
  return ordered;
}

void ParticleSystem::set_states(const ParticleStates& states) {
  write_all(*backend_, *positions_, states.positions);
  write_all(*backend_, *velocities_, states.velocities);
}

}  // namespace spindrift
