// Writes particles' positions, and the field that a flow follows.
#pragma once

#include "engine/flow.h"
#include "export/task.h"

namespace spindrift {

inline constexpr std::array<std::string_view, 2> position_extensions{".npy", ".ply"};
inline constexpr std::array<std::string_view, 2> field_extensions{".fga", ".vf"};

// In all of these, only an export that finishes touches the file, and `validate` throws InputError
// if it could not be written.
struct PositionExport {
  Path path;
  std::int64_t count = 0;

  void validate() const;
  // `source` gives all the positions to the sink.
  void run(const std::function<void(const ParticleSystem::PositionSink&)>& source,
           const Progress& progress) const;
};

struct FieldExport {
  static constexpr std::uint32_t longest_side = 1024;
  static constexpr std::uint32_t longest_unreal_side = 128;
  static constexpr Range reaches{0.01, 100, Scale::logarithmic};

  Path path;
  FlowField field;
  glm::uvec3 size{64};  // Along the file's own axes.
  double reach = 2;     // The field covers from minus this to this along each.

  void validate() const;
  // Returns what the engine must be told, if anything.
  std::optional<std::string> run(Backend& backend, const Progress& progress) const;
};

}  // namespace spindrift
