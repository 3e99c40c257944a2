// Streams a box of noise of any size into a file, a band at a time.
#pragma once

#include "engine/layered_noise.h"
#include "export/task.h"
#include "export/writers.h"

namespace spindrift {

inline constexpr std::array<std::string_view, 5> noise_extensions{".png", ".r16", ".raw", ".exr",
                                                                  ".npy"};

struct NoiseExport {
  static constexpr std::uint32_t longest_side = 1 << 17;
  static constexpr std::uint32_t longest_unity_side = 4097;

  Path path;  // Its extension gives the format.
  NoiseView view;
  bool volume = false;             // Whether the file has a depth, even if that is 1.
  std::optional<Green> normals{};  // A normal map, in place of the heights.
  std::size_t band_samples = 1 << 21;

  // Changes the size, and scales the noise so that the width covers what it covered before. An odd
  // width reaches the far edge itself, as engines' heightmaps do.
  void fit_to(Extent size);

  // Throws InputError if the file could not be written: wrong type, no access or no room.
  void validate() const;

  // Only an export that finishes touches `path`. Returns a warning if samples were cut off flat.
  std::optional<std::string> run(Backend& backend, const Progress& progress) const;
};

}  // namespace spindrift
