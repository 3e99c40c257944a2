// The finished picture, which scenes draw into and the window shows.
#pragma once

#include <cstdint>
#include <vector>

#include "core/pixels.h"
#include "gl/program.h"

namespace spindrift {

// Runs a compute shader once for each texel of `target`, which it sees as image 0.
//
// Passes over the whole picture are compute shaders because GPUs made for computing rasterise
// about ten times slower than they compute.
void fill_image(const gl::Program& program, const gl::Texture& target);

// Brings pictures to the host. Keep one to read many, since making it compiles a shader.
class ImageReader {
 public:
  // It waits for the GPU, and converts without changing the encoding.
  [[nodiscard]] Image read(const gl::Texture& texture, PixelFormat format) const;

 private:
  gl::Program pack_{gl::embedded_stage("shaders/pack_pixels.comp")};
};

class Canvas {
 public:
  static constexpr int longest_side = 16384;

  explicit Canvas(glm::ivec2 size) : picture_(size, GL_RGBA8) {}

  // sRGB-encoded, bottom row first.
  [[nodiscard]] const gl::Texture& picture() const { return picture_; }
  [[nodiscard]] glm::ivec2 size() const { return picture_.size(); }

  // Over a window of that size, moved right by that share of its width. A mirror image fills the
  // gap.
  void copy_to_window(glm::ivec2 window, float shift) const;
  void copy_onto(const Canvas& same_size) const;
  void stretch_onto(const Canvas& larger) const;
  [[nodiscard]] std::vector<std::uint8_t> read_rgb() const {
    return ImageReader().read(picture_, PixelFormat::rgb8).bytes;
  }

 private:
  gl::Texture picture_;
};

}  // namespace spindrift
