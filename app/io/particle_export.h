// Writes particles' attributes, and a field of velocities.
#pragma once

#include "io/particle_table.h"
#include "io/sequence.h"
#include "simulations/playhead.h"

namespace spindrift {

// In all of these, only an export that finishes touches the file, and `validate` throws InputError
// if it could not be written.
struct ParticleExport {
  // Without a list of attributes, it takes the format's or else the scene's own.
  ParticleExport(Path to, const Settings& settings, std::optional<std::string_view> list);

  void validate(const ParticleTable& table) const;
  // `source` gives all the rows to the sink.
  void run(const ParticleTable& table,
           const std::function<void(const ParticleTable::Sink&)>& source,
           const Progress& progress) const;

  Path path;
  std::vector<Output> attributes;
};

// A file of particles for each frame of a run from the start.
struct ParticleCache {
  Sequence sequence;
  Settings settings;
  std::optional<std::string> attributes;

  void validate() const;
  std::optional<std::string> run(Backend& backend, const Progress& progress) const;
};

struct FieldExport {
  static constexpr std::uint32_t longest_side = 1024;
  static constexpr Range reaches{0.01, 100, Scale::logarithmic};

  Path path;
  VectorField field;
  glm::uvec3 size{64};  // Along the file's own axes.
  double reach = 2;     // The field covers from minus this to this along each.

  void validate() const;
  // Returns what the engine must be told, if anything.
  std::optional<std::string> run(Backend& backend, const Progress& progress) const;
};

}  // namespace spindrift
