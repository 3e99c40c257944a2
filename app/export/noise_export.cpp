#include "export/noise_export.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "engine/bands.h"

namespace spindrift {
namespace {

std::unique_ptr<RowWriter> writer_for(const NoiseExport& job, PendingFile& file) {
  const Extent size = job.view.region.size;
  const std::string extension = extension_of(job.path);
  if (job.normals) return normal_png_writer(file, size, *job.normals);
  if (extension == ".png") return height_png_writer(file, size);
  if (extension == ".r16") return r16_writer(file);
  if (extension == ".raw") return unity_writer(file, size);
  if (extension == ".exr") return exr_writer(file, size);
  return npy_writer(file, size, job.volume);
}

// Computes one band after another. Normals come from heights with an apron of one sample, so that
// those on a chunk's edge are the ones its neighbour has.
class Bands {
 public:
  Bands(const NoiseExport& job, Backend& backend)
      : job_(job), backend_(backend), noise_(backend), apron_(job.normals ? 1 : 0) {}

  [[nodiscard]] std::uint32_t apron() const { return apron_; }

  std::span<const std::byte> compute(const Region& band) {
    const Extent part = band.size;
    NoiseView view = job_.view;
    view.region.origin = band.origin - glm::i64vec4(apron_, apron_, 0, 0);
    view.region.size = {part.x + 2 * apron_, part.y + 2 * apron_, part.z};
    Buffer* result = &heights_.at_least(backend_, view.region.size.volume() * sizeof(float));
    noise_.fill(view, *result);
    host_.resize(part.volume() * sizeof(float));
    if (job_.normals) {
      Buffer& heights = *std::exchange(result, &normals_.at_least(backend_, host_.size()));
      noise_.find_normals(heights, view.region.size, view.stack.height, true, *result);
    }
    backend_.read(*result, 0, host_);
    return host_;
  }

 private:
  const NoiseExport& job_;
  Backend& backend_;
  LayeredNoise noise_;
  std::uint32_t apron_;
  Scratch heights_, normals_;
  std::vector<std::byte> host_;
};

// A clamp that the user has moved cuts off what it was meant to.
std::vector<std::string> saturation_warnings(Backend& backend, const NoiseView& view) {
  std::vector<std::string> warnings;
  const Saturations saturations = LayeredNoise::saturations(backend, view);
  for (std::size_t i = 0; i < saturations.size(); ++i) {
    const double share = saturations.at(i).bottom + saturations.at(i).top;
    if (share == 0 || view.stack.layers.at(i).clamp != Layer().clamp) continue;
    warnings.push_back(formatted("about {:.2g}% of layer {} is cut off flat; widen {}.remap_from",
                                 100 * share, i + 1, NoiseStack::section_key(i)));
  }
  return warnings;
}

}  // namespace

void NoiseExport::fit_to(Extent size) {
  const auto spacings = [](std::uint32_t width) { return std::max(width - width % 2, 1U); };
  view.refine(spacings(size.x), spacings(view.region.size.x));
  view.region = {.size = size};
}

void NoiseExport::validate() const {
  const std::string name = printable(path.string());
  const std::string extension = extension_of(path);
  require_extension(path, noise_extensions);
  if (volume && (extension != ".npy" || normals)) {
    throw InputError(
        "cannot export a volume to {}; use .npy without normals, or a size of WxH for one slice",
        name);
  }
  if (normals && extension != ".png")
    throw InputError("cannot export normals to {}; use .png", name);
  const Extent size = view.region.size;
  if (extension == ".raw" && (size.x != size.y || size.x > longest_unity_side)) {
    throw InputError(
        "cannot export {}x{} samples to {}; Unity takes a square of up to {}, and .r16 any size",
        size.x, size.y, name, longest_unity_side);
  }

  // A compressed file's size is not known in advance, so this asks only for the least it could be.
  const std::size_t samples = size.volume();
  const std::size_t bytes = extension == ".png"                          ? samples / 500
                            : extension == ".r16" || extension == ".raw" ? 2 * samples
                                                                         : 4 * samples;
  require_space(path, bytes);
}

std::optional<std::string> NoiseExport::run(Backend& backend, const Progress& progress) const {
  const Extent size = view.region.size;
  PendingFile file(path);
  const std::unique_ptr<RowWriter> writer = writer_for(*this, file);
  Bands bands(*this, backend);

  std::size_t done = 0;
  for_each_band(view.region, band_samples, bands.apron(), [&](const Region& band) {
    writer->write(bands.compute(band));
    done += band.size.volume();
    report_progress(progress, static_cast<double>(done) / static_cast<double>(size.volume()), path);
  });
  writer->finish();
  file.commit();

  std::vector<std::string> warnings = saturation_warnings(backend, view);
  if (writer->clamped() > 0) {
    warnings.push_back(formatted(
        "{} of {} samples lay outside -1 to 1 and were clamped; output.levels brings them in",
        writer->clamped(), size.volume()));
  }
  return warnings.empty() ? std::nullopt : std::optional(join(warnings, "\n"));
}

}  // namespace spindrift
