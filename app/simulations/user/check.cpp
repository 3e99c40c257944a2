// What `verify --kernel` runs of a user's kernel.

#include <bit>

#include "simulations/catalog.h"
#include "simulations/flow/flow_field.h"
#include "simulations/noise/layered_noise.h"
#include "simulations/shader/shader.h"
#include "simulations/user/user_kernels.h"
#include "simulations/verify.h"

namespace spindrift {
namespace {

std::vector<float> field_of(Backend& backend, const UserKernel& kernel) {
  NoiseFrame view{.stack = {}, .region = {{-20, -20, 0, 0}, {301, 203}}, .seconds = 1.7};
  view.stack.kernel = kernel;
  view.stack.layers[0].noise.frequency = 0.0137;
  const auto samples = backend.allocate(view.region.size.volume() * sizeof(float));
  ScratchPool memory(backend);
  LayeredNoise(memory).fill(view, *samples);
  return read_all<float>(backend, *samples);
}

// From -2 to 2, evenly spread.
glm::vec4 probe(int index) {
  return glm::fract(glm::dvec4(0.8566748839, 0.7338918566, 0.6287067210, 0.5385972572) *
                    (index + 0.5)) *
             4.0 -
         2.0;
}

constexpr int probe_count = 20'011;

std::vector<float> forces_of(Backend& backend, const UserKernel& kernel) {
  std::vector<glm::vec3> positions(probe_count);
  for (int i = 0; i < probe_count; ++i) positions[i] = probe(i);
  const FlowParams params{.speed = 0, .forces = {}, .emitter = {}, .kernel = kernel};
  std::vector<float> values;
  for (const glm::vec3 force :
       FlowField::after(params, 100 * fixed_step).velocities(backend, positions)) {
    values.insert(values.end(), {force.x, force.y, force.z});
  }
  return values;
}

std::vector<float> applied(Backend& backend, const UserKernel& kernel) {
  std::vector<float> inputs(probe_count);
  std::array<std::unique_ptr<Buffer>, 4> arrays;
  for (int axis = 0; auto& array : arrays) {
    for (int i = 0; i < probe_count; ++i) inputs[i] = probe(i)[axis];
    write_all(backend, *(array = backend.allocate(std::span(inputs).size_bytes())), inputs);
    ++axis;
  }
  const auto results = backend.allocate(arrays[0]->bytes());
  ScratchPool memory(backend);
  apply_user_kernel(memory, kernel, probe_count,
                    {arrays[0].get(), arrays[1].get(), arrays[2].get(), arrays[3].get()}, *results);
  return read_all<float>(backend, *results);
}

// Once a few frames have given its buffers something to hold.
std::vector<float> picture_of(Backend& backend, const UserKernel& kernel) {
  const glm::ivec2 size(161, 91);
  Shader shader;
  shader.configure(backend, {.kernel = kernel, .mouse = {{0.3, 0.6}, {0.2, 0.5}, true}}, size);
  const auto colours = backend.allocate(sizeof(glm::vec4) * size.x * size.y);
  for (int frame = 0; frame < 3; ++frame) shader.advance(20 * fixed_step);
  shader.step(fixed_step, {Target::Form::colours, std::array{colours.get()}});
  return read_all<float>(backend, *colours);
}

std::vector<float> swarm_of(Backend& backend, const UserKernel& kernel) {
  Settings settings = scene_for(kernel.file).settings;
  const SimulationType& type = type_of(settings);
  const SizeKey& count = type.sizes.front();
  settings.kernel() = kernel;
  const std::unique_ptr<Simulation> swarm = type.make();
  swarm->configure(backend,
                   count.resized(settings, count.key,
                                 std::min<double>(settings.number(count.key), probe_count)));
  swarm->advance(3 * fixed_step);
  Check check{};
  add_positions(check, *swarm, backend);
  return check.values;
}

}  // namespace

Results run_checks(Backend& backend, const UserKernel& kernel) {
  Results results;
  for (const auto& [role, name, run] : {std::tuple{Role::field, "field", &field_of},
                                        {Role::force, "force", &forces_of},
                                        {Role::apply, "apply", &applied},
                                        {Role::shader, "shader", &picture_of},
                                        {Role::swarm, "swarm", &swarm_of}}) {
    if (!kernel.file->has(role)) continue;
    Check check{name, run(backend, kernel), {}, user_tolerance, 0.01};
    for (const float value : check.values)
      check.bits.push_back(std::bit_cast<std::uint32_t>(value + 0.0F));
    // Large values are then compared by their ratio. The probes may lie outside its domain.
    for (float& value : check.values) value = std::isfinite(value) ? std::asinh(value) : 0;
    results.checks.push_back(std::move(check));
  }
  return results;
}

}  // namespace spindrift
