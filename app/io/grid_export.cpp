#include "io/grid_export.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "io/formats.h"
#include "simulations/bands.h"

namespace spindrift {
namespace {

const GridFormat& format_of(const GridExport& job) {
  const GridFormat& heights = Formats<GridFormat>::require(job.path);
  if (job.volume && (!heights.volumes || job.normals)) {
    throw InputError(
        "cannot export a volume to {}; use .npy without normals, or a size of WxH for one slice",
        printable(job.path.string()));
  }
  if (!job.normals) return heights;
  const auto& all = Formats<GridFormat>::all();
  for (std::size_t i = 0; i < all.kinds.size(); ++i) {
    if (all.kinds[i].normals && all.extensions[i] == extension_of(job.path)) return all.kinds[i];
  }
  throw InputError("cannot export normals to {}; use .png", printable(job.path.string()));
}

// Computes one band after another. Normals come from heights with an apron of one sample, so that
// those on a chunk's edge are the ones its neighbour has.
class Bands {
 public:
  Bands(const GridExport& job, Backend& backend)
      : job_(job), backend_(backend), memory_(backend), apron_(job.normals ? 1 : 0) {}

  [[nodiscard]] std::uint32_t apron() const { return apron_; }

  std::span<const std::byte> compute(const Region& band) {
    const Extent part = band.size;
    const Region around{band.origin - glm::i64vec4(apron_, apron_, 0, 0),
                        {part.x + 2 * apron_, part.y + 2 * apron_, part.z}};
    Buffer* result = &heights_.at_least(backend_, around.size.volume() * sizeof(float));
    job_.grid->fill(memory_, around, *result);
    host_.resize(part.volume() * sizeof(float));
    if (job_.normals) {
      Buffer& heights = *std::exchange(result, &normals_.at_least(backend_, host_.size()));
      find_normals(backend_, heights, around.size, job_.grid->shape().height, *result);
    }
    backend_.read(*result, 0, host_);
    return host_;
  }

 private:
  const GridExport& job_;
  Backend& backend_;
  ScratchPool memory_;
  std::uint32_t apron_;
  Scratch heights_, normals_;
  std::vector<std::byte> host_;
};

}  // namespace

void GridExport::fit_to(Extent size) {
  const auto spacings = [](std::uint32_t width) { return std::max(width - width % 2, 1U); };
  grid->refine(region.origin, spacings(size.x), spacings(region.size.x));
  region = {.size = size};
}

void GridExport::validate() const {
  const GridFormat& format = format_of(*this);
  const Extent size = region.size;
  if (format.largest_square > 0 && (size.x != size.y || size.x > format.largest_square)) {
    throw InputError(
        "cannot export {}x{} samples to {}; Unity takes a square of up to {}, and .r16 any size",
        size.x, size.y, printable(path.string()), format.largest_square);
  }
  require_space(
      path, static_cast<std::uint64_t>(format.bytes_a_sample * static_cast<double>(size.volume())));
}

std::optional<std::string> GridExport::run(Backend& backend, const Progress& progress) const {
  const Extent size = region.size;
  PendingFile file(path);
  const std::unique_ptr<RowWriter> writer =
      format_of(*this).open(file, {size, volume, normals.value_or(Green::up)});
  Bands bands(*this, backend);

  std::size_t done = 0;
  for_each_band(region, band_samples, bands.apron(), [&](const Region& band) {
    writer->write(bands.compute(band));
    done += band.size.volume();
    report_progress(progress, static_cast<double>(done) / static_cast<double>(size.volume()), path);
  });
  writer->finish();
  file.commit();

  std::vector<std::string> warnings = grid->warnings(backend, region);
  if (writer->clamped() > 0) {
    warnings.push_back(formatted(
        "{} of {} samples lay outside -1 to 1 and were clamped; output.levels brings them in",
        writer->clamped(), size.volume()));
  }
  return warnings.empty() ? std::nullopt : std::optional(join(warnings, "\n"));
}

}  // namespace spindrift
