// Writes particles' positions, and a field of velocities.
#pragma once

#include "io/task.h"
#include "simulations/simulation.h"

namespace spindrift {

// In all of these, only an export that finishes touches the file, and `validate` throws InputError
// if it could not be written.
struct PositionExport {
  Path path;
  std::int64_t count = 0;

  void validate() const;
  // `source` gives all the positions to the sink.
  void run(const std::function<void(const PositionSink&)>& source, const Progress& progress) const;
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
