#include "export/noise_export.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "export/npy.h"

namespace spindrift {
namespace {

// Whole slices where they fit, else whole rows.
Extent band_of(Extent size, std::size_t samples) {
  const auto fitting = [&](std::size_t each, std::size_t most) {
    return static_cast<std::uint32_t>(std::clamp<std::size_t>(samples / each, 1, most));
  };
  return {size.x, fitting(size.x, size.y),
          fitting(std::size_t{size.x} * size.y, std::min(size.z, max_groups))};
}

}  // namespace

void NoiseExport::validate() const {
  if (lowercase(path.extension().string()) != ".npy") {
    throw InputError("cannot export to {}; the file's name must end in .npy",
                     printable(path.string()));
  }
  require_writable(path);
  std::error_code unknown;
  const auto room = std::filesystem::space(std::filesystem::absolute(path).parent_path(), unknown);
  const std::size_t bytes = region.size.volume() * sizeof(float);
  if (!unknown && bytes > room.available) {
    throw InputError("cannot write {}: it needs {} MiB, and the disk has {} MiB free",
                     printable(path.string()), bytes >> 20, room.available >> 20);
  }
}

void NoiseExport::run(Backend& backend, const Progress& progress) const {
  const Extent size = region.size;
  const std::array shape{size.z, size.y, size.x};
  PendingFile file(path);
  file.write(npy_header(std::span(shape).last(volume ? 3 : 2)));

  const Extent band = band_of(size, band_samples);
  const auto samples = backend.allocate(band.volume() * sizeof(float));
  std::vector<std::byte> host(samples->bytes());
  NoiseGrid grid(backend);
  std::size_t done = 0;
  for (std::uint32_t z = 0; z < size.z; z += band.z) {
    for (std::uint32_t y = 0; y < size.y; y += band.y) {
      const Extent part{size.x, std::min(band.y, size.y - y), std::min(band.z, size.z - z)};
      grid.fill(noise, {region.origin + glm::i64vec3(0, y, z), part}, drift, *samples);
      const auto bytes = std::span(host).first(part.volume() * sizeof(float));
      backend.read(*samples, 0, bytes);
      file.write(bytes);
      done += part.volume();
      if (!progress(static_cast<double>(done) / static_cast<double>(size.volume()))) {
        throw Error("the export was cancelled; {} is as it was", printable(path.string()));
      }
    }
  }
  file.commit();
}

}  // namespace spindrift
