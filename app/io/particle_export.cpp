#include "io/particle_export.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "io/formats.h"
#include "simulations/registry.h"

namespace spindrift {

ParticleExport::ParticleExport(Path to, const Settings& settings,
                               std::optional<std::string_view> list)
    : path(std::move(to)) {
  const SimulationType& type = type_of(settings);
  const ParticleFormat& format = Formats<ParticleFormat>::require(path);
  type.require_other_file(settings, path);
  if (list && !format.attributes.empty()) {
    throw InputError("the attributes of {} cannot be chosen; it holds {}", printable(path.string()),
                     format.attributes);
  }
  attributes = ParticleTable::attributes_named(type, list.value_or(format.usual_attributes(type)));
}

void ParticleExport::validate(const ParticleTable& table) const {
  const std::string header = Formats<ParticleFormat>::require(path).header(table);
  require_space(path, header.size() + table.count * table.columns.size() * sizeof(float));
}

void ParticleExport::run(const ParticleTable& table,
                         const std::function<void(const ParticleTable::Sink&)>& source,
                         const Progress& progress) const {
  const ParticleFormat& format = Formats<ParticleFormat>::require(path);
  PendingFile file(path);
  file.write(format.header(table));
  source([&](ParticleRows rows) {
    std::vector<std::string> encoded(table.blocks_in(rows));
    tbb::parallel_for(std::size_t{0}, encoded.size(), [&](std::size_t i) {
      encoded[i] = format.rows(table, table.block_of(rows, i));
    });
    for (const std::string& block : encoded) file.write(block);
    const auto done = static_cast<double>(rows.first + table.size_of(rows));
    report_progress(progress, done / static_cast<double>(table.count), path);
  });
  file.commit();
}

void ParticleCache::validate() const {
  std::ignore = ParticleExport(sequence.path_of(0), settings, attributes);
  sequence.require_other_files(settings);
  require_writable(sequence.path_of(0));
}

std::optional<std::string> ParticleCache::run(Backend& backend, const Progress& progress) const {
  const std::unique_ptr<Simulation> simulation = type_of(settings).make();
  Playhead playhead;
  playhead.configure(*simulation, backend, settings);
  ScratchPool memory(backend);
  sequence.write_each(
      [&](const Path& path, SimTime time, const Progress& part) {
        playhead.run_until(time, *simulation, backend, [&] { part(0); });
        const ParticleExport job(path, settings, attributes);
        const ParticleTable table(*simulation, job.attributes);
        job.validate(table);
        job.run(table, [&](const auto& sink) { table.read(*simulation, memory, sink); }, part);
      },
      progress);
  return std::nullopt;
}

void FieldExport::validate() const {
  const FieldFormat& format = Formats<FieldFormat>::require(path);
  if (std::max({size.x, size.y, size.z}) > format.longest_side) {
    throw InputError("cannot export {}x{}x{} vectors to {}; {} takes up to {} a side", size.x,
                     size.y, size.z, printable(path.string()),
                     Formats<FieldFormat>::name_of(format), format.longest_side);
  }
  require_space(path, format.bytes_a_vector * size.x * size.y * size.z);
}

// Engines read the field as a texture, so each vector is that of its cell's centre.
std::optional<std::string> FieldExport::run(Backend& backend, const Progress& progress) const {
  const FieldFormat& format = Formats<FieldFormat>::require(path);
  PendingFile file(path);
  format.begin(file, size, static_cast<float>(reach));

  std::vector<glm::vec3> centres;
  for (glm::uvec3 cell{0}; cell.z < size.z; ++cell.z, centres.clear()) {
    for (cell.y = 0; cell.y < size.y; ++cell.y) {
      for (cell.x = 0; cell.x < size.x; ++cell.x) {
        const glm::dvec3 share = (glm::dvec3(cell) + 0.5) / glm::dvec3(size);
        centres.push_back(format.swap_axes((2.0 * share - 1.0) * reach));
      }
    }
    std::vector<glm::vec3> vectors = field(backend, centres);
    for (glm::vec3& vector : vectors) vector = format.swap_axes(vector);
    format.write(file, vectors);
    report_progress(progress, (cell.z + 1.0) / size.z, path);
  }
  file.commit();
  return format.advice.empty() ? std::nullopt : std::optional(std::string(format.advice));
}

}  // namespace spindrift
