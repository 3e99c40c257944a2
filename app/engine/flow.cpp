#include "engine/flow.h"

#include <glm/gtc/matrix_access.hpp>

#include "core/error.h"
#include "core/text.h"
#include "declared/particles/flow.h"
#include "declared/particles/spawn.h"
#include "engine/particle_args.h"
#include "engine/user_kernels.h"
#include "particles/light.h"

namespace spindrift {
namespace {

// Particles few enough to be seen one by one get several splats, which smooth their motion across
// pixels and join up their trails.
uint splats_of(const Lens& lens, const FlowParams& flow) {
  return std::clamp<std::int64_t>((lens.shutter > 0 ? 2 << 20 : 512 << 10) / flow.count, 1, 16);
}

Screen screen_of(const Lens& lens, const FlowParams& flow) {
  const uint splats = splats_of(lens, flow);
  const auto row = [&](int index) { return glm::dvec4(glm::row(lens.to_clip, index)); };
  const auto plane = [](glm::dvec4 factors) { return triple(factors, factors.w); };
  const auto blur = [&](int index) {
    return triple(glm::normalize(glm::dvec3(row(index))) * double{lens.aperture / lens.focus});
  };
  return {.to_column = plane((row(0) + row(3)) * (lens.size.x / 2.0)),
          .to_row = plane((row(1) + row(3)) * (lens.size.y / 2.0)),
          .to_depth = plane(row(3)),
          .eye = triple(lens.eye, lens.focus),
          .right = blur(0),
          .up = blur(1),
          .width = static_cast<float>(lens.size.x),
          .height = static_cast<float>(lens.size.y),
          .light = lens.brightness * LIGHT_WHITE / static_cast<float>(splats),
          .nearest = Lens::nearest,
          .plane = LIGHT_PLANE(lens.size.x * lens.size.y),
          .blurs = lens.aperture > 0 ? 1U : 0U,
          .colour_by = static_cast<uint>(flow.colour_by),
          .splats = splats,
          .seconds_a_splat = lens.shutter / static_cast<float>(splats),
          .unused0 = 0,
          .unused1 = 0,
          .unused2 = 0};
}

// The octaves are independent, so their speeds add as squares.
void set_octaves(const FlowParams& flow, FlowArgs& args) {
  double squares = 0;
  double weight = 1;
  for (int i = 0; i < flow.octaves; ++i, weight *= flow.gain) squares += weight * weight;

  double speed = flow.speed / std::sqrt(squares);
  double frequency = flow.frequency;
  for (int i = 0; i < flow.octaves; ++i, speed *= flow.gain, frequency *= flow.lacunarity) {
    args.octaves[i] = curl_octave(flow.seed, i, frequency, speed);
  }
  args.octave_count = flow.octaves;
}

// Roughly the speed of the fastest particles, which get the palette's last colour.
double top_speed(const FlowParams& flow) {
  const Forces& forces = flow.forces;
  double force = 1.8 * flow.speed + glm::length(forces.gravity) + std::abs(forces.vortex);
  for (const Attractor& attractor : forces.attractors) force += std::abs(attractor.strength);
  if (flow.kernel) force += 1;
  const double launch = glm::length(flow.emitter.velocity) + flow.emitter.scatter;
  return std::max({force / (forces.drag + forces.inertia), flow.inertial() ? launch : 0, 1e-6});
}

// Implicit Euler, which is steady at any inertia. Without steps it gives the present velocity.
Motion motion_of(const FlowParams& flow, bool stepping) {
  const double step = stepping ? seconds(fixed_step) : 0;
  const double resistance = flow.forces.inertia + step * flow.forces.drag;
  Motion motion{};
  motion.seconds = static_cast<float>(step);
  motion.kept = static_cast<float>(flow.inertial() ? flow.forces.inertia / resistance : 0);
  motion.gained = static_cast<float>(flow.inertial() ? step / resistance : 1 / flow.forces.drag);
  motion.ageing = static_cast<float>(step / flow.lifetime);
  motion.lifetime = static_cast<float>(flow.lifetime);
  motion.inverse_top_speed = static_cast<float>(1 / top_speed(flow));
  return motion;
}

// A straight step through an eddy gathers particles by the square of the angle that it turns. Once
// a lifetime of that would show, the kernel takes the slower steps that cannot.
bool runs_fast(const FlowParams& flow) {
  constexpr double most_gathering = 0.015;  // Densities are then out by a tenth.
  FlowArgs args{};
  set_octaves(flow, args);
  double squares = 0;
  for (const CurlOctave& octave : args.octaves)
    squares += std::pow(octave.amplitude * CURL_SPEED * octave.frequency, 2);
  const Motion motion = motion_of(flow, true);
  const double resistance = flow.forces.drag + flow.forces.inertia / flow.lifetime;
  return squares * motion.gained * motion.seconds * flow.lifetime / resistance > most_gathering;
}

auto flow_kernel(const FlowParams& flow, int drawing) {
  return kernels::particles::flow({.drawing = drawing, .fast = runs_fast(flow)});
}

FlowArgs args_of(const FlowField& field, bool stepping) {
  const FlowParams& flow = field.params;
  const Forces& forces = flow.forces;
  FlowArgs args{};
  args.emitter = emitter_of(flow);
  args.motion = motion_of(flow, stepping);
  set_octaves(flow, args);
  for (const Attractor& attractor : forces.attractors) {
    if (attractor.strength == 0) continue;
    args.attractors[args.attractor_count++] = triple(attractor.position, attractor.strength);
  }
  args.gravity = triple(forces.gravity);
  args.obstacle = triple(forces.obstacle.position, forces.obstacle.radius);
  args.phase = field.phase;
  args.vortex = static_cast<float>(2 * forces.core * forces.vortex);
  args.core_squared = static_cast<float>(forces.core * forces.core);
  args.stores = stepping ? 1 : 0;
  args.pushed = flow.kernel ? 1 : 0;
  return args;
}

}  // namespace

FlowField FlowField::after(const FlowParams& params, SimTime time) {
  return {params, static_cast<std::uint32_t>(time / fixed_step) * phase_step(params.evolution),
          time};
}

// A step of no time from those positions, whose velocities are kept.
std::vector<glm::vec3> FlowField::velocities(Backend& backend,
                                             std::span<const glm::vec3> positions) const {
  FlowField massless = *this;
  massless.params.forces.inertia = 0;
  FlowArgs args = args_of(massless, false);
  args.emitter.inertial = args.stores = 1;

  std::vector<Particles::State> states;
  for (const glm::vec3 position : positions) states.emplace_back(position, 0);
  const std::shared_ptr<Buffer> probes = backend.allocate(std::span(states).size_bytes());
  const auto found = backend.allocate(probes->bytes());
  write_all(backend, *probes, states);
  backend.clear(*found);
  const auto pushes = params.kernel ? backend.allocate(probes->bytes()) : nullptr;
  if (pushes)
    find_user_forces(backend, params.kernel, {probes, nullptr}, seconds(time), 0, *pushes);
  backend.launch(flow_kernel(params, DRAW_NOTHING), {static_cast<uint>(states.size())}, args,
                 {.particles = *probes, .velocities = found.get(), .pushes = pushes.get()});

  std::vector<glm::vec3> result;
  const Sphere& obstacle = params.forces.obstacle;
  for (const glm::vec4 velocity : read_all<glm::vec4>(backend, *found)) {
    const glm::dvec3 position = positions[result.size()];
    const bool inside = glm::distance(position, obstacle.position) < obstacle.radius;
    result.push_back(inside ? glm::vec3(0) : glm::vec3(velocity));
  }
  return result;
}

std::size_t Flow::light_bytes(glm::ivec2 size) {
  return sizeof(std::uint64_t) * LIGHT_PLANES * LIGHT_PLANE(size.x * size.y);
}

std::vector<KernelId> Flow::kernels(const FlowParams& flow) {
  std::vector<KernelId> ids{kernels::particles::spawn(), flow_kernel(flow, DRAW_NOTHING),
                            flow_kernel(flow, static_cast<int>(flow.drawing))};
  if (flow.kernel) ids.push_back(user_kernel_id(flow.kernel, Role::force));
  return ids;
}

void Flow::require_room(const Backend& backend, const FlowParams& flow, Needs needs) const {
  const auto bytes_a_particle = [needs](const FlowParams& each) {
    const bool vertex = needs == Needs::state_and_vertices && each.drawing == Drawing::points;
    return static_cast<std::int64_t>(sizeof(Particles::State) * (each.inertial() ? 2 : 1) +
                                     (vertex ? sizeof(ParticleVertex) : 0));
  };
  const std::int64_t held =
      particles_.backend() == &backend ? count() * bytes_a_particle(field_.params) : 0;
  if (flow.count * bytes_a_particle(flow) <= held) return;
  // Rebuilding the last slab needs room for it twice; the picture needs some too.
  const auto free = static_cast<std::int64_t>(backend.free_memory());
  const std::int64_t spare = std::min<std::int64_t>(free / 4, 512 << 20);
  const std::int64_t fits = (held + free - spare) / bytes_a_particle(flow);
  if (flow.count > fits) {
    throw Error("{} particles do not fit in the memory of {}; {} would", short_count(flow.count),
                backend.info().device, short_count(fits >> 20 << 20));
  }
}

void Flow::configure(Backend& backend, const FlowParams& flow) {
  require_room(backend, flow, Needs::state);
  std::unique_ptr<Buffer> palette;
  if (&backend != particles_.backend() || flow.palette != field_.params.palette) {
    palette = palette_buffer(backend, flow.palette);
  }
  const std::size_t push_bytes =
      flow.kernel ? std::min(flow.count, Particles::slab_size) * sizeof(Particles::State) : 0;
  const bool same_pushes =
      &backend == particles_.backend() && push_bytes == (pushes_ ? pushes_->bytes() : 0);
  std::unique_ptr<Buffer> pushes =
      same_pushes || push_bytes == 0 ? nullptr : backend.allocate(push_bytes);
  particles_.arrange(backend, flow);

  if (!same_pushes) pushes_ = std::move(pushes);
  if (palette) palette_ = std::move(palette);
  field_.params = flow;
}

void Flow::step(SimTime time, const Lens& lens, std::span<Buffer* const> outputs) {
  std::uint32_t steps = clock_.advance(time);
  for (; steps > 1; --steps) run(true, nullptr, {});
  run(steps == 1, &lens, outputs);
}

void Flow::advance(SimTime time) {
  for (std::uint32_t steps = clock_.advance(time); steps > 0; --steps) run(true, nullptr, {});
}

void Flow::run(bool stepping, const Lens* lens, std::span<Buffer* const> outputs) {
  const FlowParams& flow = field_.params;
  FlowArgs args = args_of(field_, stepping);
  args.motion.lead = static_cast<float>(seconds(clock_.lead()));
  if (lens != nullptr) args.screen = screen_of(*lens, flow);

  Backend& backend = *particles_.backend();
  const int drawing = lens != nullptr ? static_cast<int>(flow.drawing) : DRAW_NOTHING;
  const auto kernel = flow_kernel(flow, drawing);
  Buffer* light = drawing == DRAW_SPLATS ? outputs.front() : nullptr;
  if (light != nullptr) backend.clear(*light);
  for (std::size_t i = 0; i < particles_.slabs().size(); ++i) {
    const Particles::Slab& slab = particles_.slabs()[i];
    if (pushes_)
      find_user_forces(backend, flow.kernel, slab, seconds(field_.time), args.motion.ageing,
                       *pushes_);
    backend.launch(kernel, {slab.count()}, args,
                   {.particles = *slab.states,
                    .velocities = slab.velocities.get(),
                    .palette = palette_.get(),
                    .light = light,
                    .vertices = drawing == DRAW_POINTS ? outputs[i] : nullptr,
                    .pushes = pushes_.get()});
    args.emitter.first_particle += slab.count();
  }
  if (!stepping) return;
  field_.phase += phase_step(flow.evolution);
  field_.time += fixed_step;
}

void Flow::read_positions(const PositionSink& sink) const {
  for (const Particles::Slab& slab : particles_.slabs()) {
    read_positions_of(*particles_.backend(), *slab.states, sink);
  }
}

}  // namespace spindrift
