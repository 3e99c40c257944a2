// Draws points or triangles, from buffers of a position and RGBA bytes for each vertex.
#pragma once

#include "gl/program.h"

namespace spindrift {

// Contexts do not share what it holds, so make one for each picture.
class VertexTarget {
 public:
  // It is left bound.
  explicit VertexTarget(const gl::Texture& colour);

  // With the program that is in use.
  void draw(const gl::Buffer& vertices, std::size_t bytes, GLenum mode = GL_POINTS) const;

 private:
  gl::Framebuffer framebuffer_;
  gl::VertexArray layout_;
};

}  // namespace spindrift
