#include "timing/comparison/frame_digest.h"

#include <numeric>

#include "simulations/verify.h"

namespace spindrift {
namespace {

// In steps of 8 bits, on average. Rounding moves a few particles or edges by a pixel; one step
// more or less of a scene moves them all.
constexpr double picture_tolerance = 0.02;

bool has_own_maths(const Settings& settings) {
  const auto maths = settings.schema().find("shader.maths");
  return maths && settings[*maths][0] != 0;
}

}  // namespace

FrameDigest::FrameDigest(const Frame& frame, const Settings& settings)
    : exact_(fuses_fma(frame.backend)),
      is_free_(has_own_maths(settings)),
      picture_(frame.canvas.read_rgb()) {
  std::string piece;
  for (const SharedBuffer* buffer : frame.scene.shared_buffers()) {
    for (std::size_t done = 0; done < buffer->bytes(); done += piece.size()) {
      piece.resize(std::min<std::size_t>(buffer->bytes() - done, 16 << 20));
      buffer->read_as_drawn(std::as_writable_bytes(std::span(piece)), done);
      digests_.push_back(std::hash<std::string>()(piece));
    }
  }
}

Agreement FrameDigest::compare_with(const FrameDigest& reference) const {
  if (digests_ == reference.digests_) return Agreement::identical;
  // A hash that is made of sines gives another picture with each device's.
  if (is_free_) return Agreement::unchecked;
  // How a pixel of light came to be marked as overflowed depends on the order of the adds.
  if (exact_ && reference.exact_)
    return picture_ == reference.picture_ ? Agreement::close : Agreement::different;
  const double total = std::transform_reduce(
      picture_.begin(), picture_.end(), reference.picture_.begin(), 0.0, std::plus(),
      [](int ours, int theirs) { return std::abs(ours - theirs); });
  return total <= picture_tolerance * static_cast<double>(picture_.size()) ? Agreement::close
                                                                           : Agreement::different;
}

}  // namespace spindrift
