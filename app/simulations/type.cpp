#include "simulations/type.h"

#include <algorithm>

#include "compute/primitives/primitives.h"
#include "core/error.h"
#include "core/text.h"

namespace spindrift {

Settings with_number(Settings settings, std::string_view key, double value) {
  settings.set(settings.schema().index_of(key), {value});
  return settings;
}

std::vector<Check> check_outputs(const SimulationType& type, Backend& backend) {
  Check check{std::string(type.schema.scene), {}};
  const std::unique_ptr<Simulation> simulation = type.make();
  if (type.has(Output::Kind::grid)) {
    const std::unique_ptr<Grid> grid = simulation->grid(Settings(type.schema), 100 * fixed_step);
    const Region corner{grid->shape().region.origin,
                        {133, 69, std::min(grid->shape().region.size.z, 3U)}};
    const auto samples = backend.allocate(corner.size.volume() * sizeof(float));
    ScratchPool memory(backend);
    grid->fill(memory, corner, *samples);
    check.values = read_all<float>(backend, *samples);
  } else {
    simulation->configure(backend, with_number(Settings(type.schema), "particles.count", 20'011));
    simulation->advance(fixed_step);
    add_positions(check, *simulation, backend);
  }
  return {std::move(check)};
}

bool SimulationType::has(Output::Kind kind) const {
  return std::ranges::contains(outputs, kind, &Output::kind);
}

std::vector<Output> SimulationType::attributes() const {
  std::vector<Output> found;
  for (const Output& output : outputs) {
    if (output.kind == Output::Kind::attribute) found.push_back(output);
  }
  return found;
}

Output SimulationType::attribute(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const Output& each : attributes()) {
    if (each.name == lowercase(trim(name))) return each;
    names.push_back(each.name);
  }
  throw InputError("a {} scene has no attribute '{}'; it has {}", schema.scene, printable(name),
                   names.empty() ? "none" : join(names, ", "));
}

std::int64_t SimulationType::particle_count(const Settings& settings) const {
  return has(Output::Kind::attribute)
             ? static_cast<std::int64_t>(settings.number("particles.count"))
             : 0;
}

std::vector<KernelId> SimulationType::kernels_on(Backend& backend, const Settings& settings) const {
  std::vector<KernelId> ids = kernels(settings.at(0));
  for (const auto& [name, track] : settings.animation().tracks) {
    for (const Keyframe& key : track.keys())
      std::ranges::copy(kernels(settings.at(key.seconds)), std::back_inserter(ids));
  }
  if (uses_primitives)
    std::ranges::copy(backend.make_primitives()->kernels(), std::back_inserter(ids));
  return ids;
}

Path SimulationType::particle_file(const Settings& settings) const {
  const auto index = schema.find("particles.file");
  return index ? settings[*index].text : "";
}

void SimulationType::require_other_file(const Settings& settings, const Path& written) const {
  for (std::size_t i = 0; i < schema.parameters.size(); ++i) {
    const std::string& read = settings[i].text;
    if (schema.parameters[i].type == Type::path && !read.empty() && is_same_file(written, read))
      throw InputError("cannot write {}: the scene starts from that file",
                       printable(written.string()));
  }
}

}  // namespace spindrift
