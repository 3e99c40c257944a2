// Draws particles as points, from buffers of a position and RGBA bytes for each.
#pragma once

#include "gl/program.h"

namespace spindrift {

// Contexts do not share what it holds, so make one for each picture.
class PointTarget {
 public:
  // It is left bound.
  explicit PointTarget(const gl::Texture& colour);

  // With the program that is in use.
  void draw(const gl::Buffer& vertices, std::size_t bytes) const;

 private:
  gl::Framebuffer framebuffer_;
  gl::VertexArray layout_;
};

}  // namespace spindrift
