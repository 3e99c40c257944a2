#include "simulations/flow/flow_field.h"

#include "simulations/particles/particle_args.h"
#include "simulations/user/user_kernels.h"

namespace spindrift {
namespace {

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

}  // namespace

FlowField FlowField::after(const FlowParams& params, SimTime time) {
  return FlowField{params}.later(time);
}

FlowField FlowField::later(SimTime by) const {
  return {params,
          phase + static_cast<std::uint32_t>(by / fixed_step) * phase_step(params.evolution),
          time + by};
}

FlowArgs FlowField::args(bool stepping) const {
  const FlowParams& flow = params;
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
  args.phase = phase;
  args.vortex = static_cast<float>(2 * forces.core * forces.vortex);
  args.core_squared = static_cast<float>(forces.core * forces.core);
  args.stores = stepping ? 1 : 0;
  args.pushed = flow.kernel ? 1 : 0;
  return args;
}

TypedKernel<FlowArgs, kernels::particles::flow_buffers> FlowField::kernel(int drawing) const {
  return kernels::particles::flow({.drawing = drawing, .fast = runs_fast(params)});
}

// A step of no time from those positions, whose velocities are kept.
std::unique_ptr<Buffer> FlowField::velocities(Backend& backend,
                                              const std::shared_ptr<Buffer>& probes,
                                              const Emitter& emitter, const Buffer* points) const {
  FlowField massless = *this;
  massless.params.forces.inertia = 0;
  FlowArgs still = massless.args(false);
  still.emitter = emitter;
  still.emitter.inertial = still.stores = 1;

  const Slabs::Slab slab{probes, nullptr};
  std::unique_ptr<Buffer> found = backend.allocate(probes->bytes());
  backend.clear(*found);
  const auto pushes = params.kernel ? backend.allocate(probes->bytes()) : nullptr;
  ScratchPool memory(backend);
  if (pushes) find_user_forces(memory, params.kernel, slab, seconds(time), 0, *pushes);
  backend.launch(
      kernel(DRAW_NOTHING), {slab.count()}, still,
      {.particles = *probes, .velocities = found.get(), .pushes = pushes.get(), .points = points});
  return found;
}

std::vector<glm::vec3> FlowField::velocities(Backend& backend,
                                             std::span<const glm::vec3> positions) const {
  std::vector<Slabs::State> states;
  for (const glm::vec3 position : positions) states.emplace_back(position, 0);
  const std::shared_ptr<Buffer> probes = backend.allocate(std::span(states).size_bytes());
  write_all(backend, *probes, states);

  std::vector<glm::vec3> result;
  const Sphere& obstacle = params.forces.obstacle;
  const std::unique_ptr<Buffer> found = velocities(backend, probes, emitter_of(params), nullptr);
  for (const glm::vec4 velocity : read_all<glm::vec4>(backend, *found)) {
    const glm::dvec3 position = positions[result.size()];
    const bool inside = glm::distance(position, obstacle.position) < obstacle.radius;
    result.push_back(inside ? glm::vec3(0) : glm::vec3(velocity));
  }
  return result;
}

}  // namespace spindrift
