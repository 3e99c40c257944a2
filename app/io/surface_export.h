// Exports a solid's surface, as a mesh without holes.
#pragma once

#include "io/task.h"
#include "simulations/simulation.h"

namespace spindrift {

struct SurfaceExport {
  Path path;
  Surface surface;

  void validate() const;
  std::optional<std::string> run(Backend& backend, const Progress& progress) const;
};

}  // namespace spindrift
