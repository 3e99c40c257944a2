// Streams a box of noise of any size into a file, a band at a time.
#pragma once

#include <functional>

#include "core/files.h"
#include "engine/noise_grid.h"

namespace spindrift {

struct NoiseExport {
  static constexpr std::uint32_t longest_side = 1 << 17;

  Path path;
  NoiseParams noise;
  Region region;
  bool volume = false;  // Whether the file has a depth, even if that is 1.
  double drift = 0;
  std::size_t band_samples = 1 << 22;

  // Throws InputError if the file could not be written: wrong type, no access or no room.
  void validate() const;

  // `progress` gets the share that is done, and returns false to cancel. Only an export that
  // finishes touches `path`.
  using Progress = std::function<bool(double)>;
  void run(Backend& backend, const Progress& progress) const;
};

}  // namespace spindrift
