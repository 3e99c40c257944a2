#include "simulations/terrain/scrolling_grid.h"

#include "simulations/noise/layered_noise.h"

namespace spindrift {

bool ScrollingGrid::overlaps(const NoiseFrame& frame) const {
  if (!held_) return false;
  const glm::i64vec4 moved = glm::abs(frame.region.origin - held_->region.origin);
  return held_->region.size == frame.region.size && held_->stack == frame.stack &&
         held_->drift == frame.drift && 2 * moved.x < frame.region.size.x &&
         2 * moved.y < frame.region.size.y;
}

// Calls `copy(place in the region, place in the torus, size)` for up to four rectangles.
template <class Copy>
void ScrollingGrid::for_each_piece(const Region& region, const Copy& copy) const {
  const glm::i64vec2 whole(held_->region.size.x, held_->region.size.y);
  const glm::i64vec2 size(region.size.x, region.size.y);
  const glm::i64vec2 first = ((glm::i64vec2(region.origin) - anchor_) % whole + whole) % whole;
  const glm::i64vec2 before_seam = glm::min(size, whole - first);
  for (int piece = 0; piece < 4; ++piece) {
    const glm::i64vec2 beyond(piece % 2, piece / 2);
    const glm::uvec2 part = before_seam + beyond * (size - before_seam - before_seam);
    if (part.x > 0 && part.y > 0)
      copy(beyond * before_seam, first - beyond * first, Extent{part.x, part.y});
  }
}

void ScrollingGrid::fill(ScratchPool& memory, const NoiseFrame& frame, Buffer& samples) {
  const Extent size = frame.region.size;
  const bool reuses = overlaps(frame);
  if (!reuses) held_.reset();
  const Sampling torus{&torus_.at_least(backend_, size.volume() * sizeof(float))};
  if (!reuses) {
    LayeredNoise(memory).fill(frame, *torus.values);
    held_ = frame;
    anchor_ = frame.region.origin;
  }

  for (const int axis : {0, 1}) {
    const std::int64_t moved = frame.region.origin[axis] - held_->region.origin[axis];
    if (moved == 0) continue;
    Region strip = frame.region;
    std::uint32_t& across = axis == 0 ? strip.size.x : strip.size.y;
    if (moved > 0) strip.origin[axis] += across - moved;
    across = std::abs(moved);
    // In steps, so that a flight's frames seldom allocate.
    const Sampling fresh =
        scratch_for(memory, "strip", 0, std::size_t{(across / 64 + 1) * 64} * size.x, false);
    LayeredNoise(memory).fill(frame, strip, *fresh.values);
    for_each_piece(strip, [&](glm::uvec2 own, glm::uvec2 kept, Extent part) {
      copy_box(backend_, {fresh, strip.size, own}, {torus, size, kept}, part);
    });
  }
  held_->region = frame.region;
  for_each_piece(frame.region, [&](glm::uvec2 own, glm::uvec2 kept, Extent part) {
    copy_box(backend_, {torus, size, kept}, {{&samples}, size, own}, part);
  });
}

}  // namespace spindrift
