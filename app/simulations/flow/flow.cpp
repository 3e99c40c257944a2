#include "simulations/flow/flow.h"

#include "core/error.h"
#include "core/text.h"
#include "simulations/particles/particle_args.h"
#include "simulations/user/user_kernels.h"

namespace spindrift {
namespace {

Column column_of(const Slabs::Slab& slab, std::string_view attribute) {
  if (attribute == "velocity") return {*slab.velocities, 0, 3};
  return attribute == "age" ? Column{*slab.states, 3, 1} : Column{*slab.states, 0, 3};
}

}  // namespace

std::vector<KernelId> Flow::kernels(const Settings& settings) {
  const FlowField field{settings.as<FlowParams>()};
  std::vector<KernelId> ids{kernels::particles::spawn(), field.kernel(DRAW_NOTHING),
                            field.kernel(static_cast<int>(field.params.drawing))};
  if (field.params.kernel) ids.push_back(user_kernel_id(field.params.kernel, Role::force));
  return ids;
}

void Flow::require_room(const Backend& backend, const Settings& settings, Target::Form form) const {
  require_room(backend, settings.as<FlowParams>(), drawn_as_vertices_,
               form == Target::Form::vertices);
}

void Flow::require_room(const Backend& backend, const FlowParams& flow, bool had_vertices,
                        bool has_vertices) const {
  const auto bytes_a_particle = [](const FlowParams& each, bool vertex) {
    return static_cast<std::int64_t>(sizeof(Slabs::State) * (each.inertial() ? 2 : 1) +
                                     (vertex ? sizeof(ParticleVertex) : 0));
  };
  const std::int64_t held = particles_.backend() == &backend
                                ? items() * bytes_a_particle(field_.params, had_vertices)
                                : 0;
  if (flow.count * bytes_a_particle(flow, has_vertices) <= held) return;
  // Rebuilding the last slab needs room for it twice; the picture needs some too.
  const auto free = static_cast<std::int64_t>(backend.free_memory());
  const std::int64_t spare = std::min<std::int64_t>(free / 4, 512 << 20);
  const std::int64_t fits = (held + free - spare) / bytes_a_particle(flow, has_vertices);
  if (flow.count > fits) {
    throw Error("{} particles do not fit in the memory of {}; {} would", short_count(flow.count),
                backend.info().device, short_count(fits >> 20 << 20));
  }
}

void Flow::configure(Backend& backend, const FlowParams& flow) {
  require_room(backend, flow, false, false);
  std::unique_ptr<Buffer> palette;
  if (&backend != particles_.backend() || flow.palette != field_.params.palette) {
    palette = palette_buffer(backend, flow.palette);
  }
  const std::size_t push_bytes =
      flow.kernel ? std::min(flow.count, slab_size) * sizeof(Slabs::State) : 0;
  const bool same_pushes =
      &backend == particles_.backend() && push_bytes == (pushes_ ? pushes_->bytes() : 0);
  std::unique_ptr<Buffer> pushes =
      same_pushes || push_bytes == 0 ? nullptr : backend.allocate(push_bytes);
  particles_.arrange(backend, flow);

  if (!same_pushes) {
    pushes_ = std::move(pushes);
    memory_.emplace(backend);
  }
  if (palette) palette_ = std::move(palette);
  field_.params = flow;
}

void Flow::step(SimTime time, const Target& target) {
  const bool drawn = target.form != Target::Form::nothing;
  std::uint32_t steps = clock_.advance(time);
  for (; steps > (drawn ? 1U : 0U); --steps) run(true, {});
  if (!drawn) return;
  drawn_as_vertices_ = target.form == Target::Form::vertices;
  run(steps == 1, target);
}

void Flow::run(bool stepping, const Target& target) {
  const FlowParams& flow = field_.params;
  const bool splats = target.form == Target::Form::light;
  const bool points = target.form == Target::Form::vertices;
  FlowArgs args = field_.args(stepping);
  args.motion.lead = static_cast<float>(seconds(clock_.lead()));
  if (splats || points) args.screen = screen_of(target.lens, flow.count);
  args.screen.colour_by = static_cast<uint>(flow.colour_by);

  Backend& backend = *particles_.backend();
  const auto kernel = field_.kernel(splats ? DRAW_SPLATS : points ? DRAW_POINTS : DRAW_NOTHING);
  if (splats) backend.clear(*target.buffers.front());
  for (std::size_t i = 0; i < particles_.slabs().size(); ++i) {
    const Slabs::Slab& slab = particles_.slabs()[i];
    if (pushes_)
      find_user_forces(*memory_, flow.kernel, slab, seconds(field_.time), args.motion.ageing,
                       *pushes_);
    args.emitter = particles_.emitter(flow, i);
    backend.launch(kernel, {slab.count()}, args,
                   {.particles = *slab.states,
                    .velocities = slab.velocities.get(),
                    .palette = palette_.get(),
                    .light = splats ? target.buffers.front() : nullptr,
                    .vertices = points ? target.buffers[i] : nullptr,
                    .pushes = pushes_.get(),
                    .points = particles_.points()});
  }
  if (!stepping) return;
  field_.phase += phase_step(flow.evolution);
  field_.time += fixed_step;
}

void Flow::coast(const Settings& settings, SimTime time) {
  field_.params = settings.as<FlowParams>();
  field_ = field_.later(clock_.advance(time) * fixed_step);
}

VectorField Flow::field(const Settings& settings, SimTime ahead) const {
  return [forces = FlowField{settings.as<FlowParams>(), field_.phase, field_.time}.later(ahead)](
             Backend& backend, std::span<const glm::vec3> positions) {
    return forces.velocities(backend, positions);
  };
}

// Without inertia no velocity is kept, so it is worked out from a copy of the positions.
void Flow::read(std::string_view attribute, std::size_t slab, Buffer& to) {
  Backend& backend = *particles_.backend();
  Slabs::Slab own = particles_.slabs()[slab];
  if (attribute == "velocity" && !own.velocities) {
    const std::shared_ptr<Buffer> probes = backend.allocate(own.states->bytes());
    backend.copy(*own.states, *probes, probes->bytes());
    own.velocities = field_.velocities(backend, probes, particles_.emitter(field_.params, slab),
                                       particles_.points());
  }
  column_of(own, attribute).copy(backend, own.count(), to, Copy::to_array);
}

void Flow::write(std::string_view attribute, std::size_t slab, Buffer& from) {
  const Slabs::Slab& own = particles_.slabs()[slab];
  if (attribute == "velocity" && !own.velocities)
    throw InputError(
        "without inertia, velocity follows from the forces; set forces.inertia above 0");
  column_of(own, attribute).copy(*particles_.backend(), own.count(), from, Copy::to_records);
}

}  // namespace spindrift
