// A grid of noise as a texture, which rays can sample anywhere.
#pragma once

#include "compute/backend.h"
#include "gl/program.h"

namespace spindrift {

class SampledImage {
 public:
  // A volume holds half floats, which a GPU filters twice as fast.
  // A flat one may hold RGBA bytes in place of floats.
  explicit SampledImage(Extent size, bool holds_bytes = false);

  [[nodiscard]] const gl::Texture& texture() const { return texture_; }
  // Copies in every sample, without leaving the GPU.
  void fill_from(const gl::Buffer& samples) const;

 private:
  gl::Texture texture_;
  gl::Program copy_;
};

}  // namespace spindrift
