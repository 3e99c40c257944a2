// Keeps a grid that flies over noise, and computes only the samples that come into it.
#pragma once

#include "simulations/noise/noise_frame.h"

namespace spindrift {

class ScrollingGrid {
 public:
  explicit ScrollingGrid(Backend& backend) : backend_(backend) {}

  // As `LayeredNoise::fill`, and the same bits. The region is one slice deep.
  void fill(ScratchPool& memory, const NoiseFrame& frame, Buffer& samples);

 private:
  [[nodiscard]] bool overlaps(const NoiseFrame& frame) const;
  template <class Copy>
  void for_each_piece(const Region& region, const Copy& copy) const;

  Backend& backend_;
  std::optional<NoiseFrame> held_;
  // The samples wrap round in it, so that none has to move. This one is at its corner.
  glm::i64vec2 anchor_{0};
  Scratch torus_;
};

}  // namespace spindrift
