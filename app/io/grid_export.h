// Streams a box of a grid of any size into a file, a band at a time.
#pragma once

#include "io/task.h"
#include "io/writers.h"
#include "simulations/grid.h"

namespace spindrift {

struct GridExport {
  Path path;  // Its extension gives the format.
  std::shared_ptr<Grid> grid;
  Region region = grid->shape().region;
  bool volume = false;             // Whether the file has a depth, even if that is 1.
  std::optional<Green> normals{};  // A normal map, in place of the heights.
  std::size_t band_samples = 1 << 21;

  // Changes the size, and scales the grid so that the width covers what it covered before. An odd
  // width reaches the far edge itself, as engines' heightmaps do.
  void fit_to(Extent size);

  // Throws InputError if the file could not be written: wrong type, no access or no room.
  void validate() const;

  // Only an export that finishes touches `path`. Returns a warning if samples were cut off flat.
  std::optional<std::string> run(Backend& backend, const Progress& progress) const;
};

}  // namespace spindrift
