// Draws particles as points or quads, from buffers of a position and RGBA bytes for each.
#pragma once

#include "gl/program.h"

namespace spindrift {

// Contexts do not share what it holds, so make one for each picture.
class PointTarget {
 public:
  PointTarget();

  // Either may be null.
  void bind(const gl::Texture* colour, const gl::Texture* depth = nullptr) const;
  // With the program that is in use.
  void draw(const gl::Buffer& vertices, std::size_t bytes) const;
  // The same, but each is an instance of a strip of four vertices. Its number is `gl_InstanceID`
  // and the uniform `first_instance` together.
  void draw_quads(const gl::Program& program, const gl::Buffer& vertices, std::size_t bytes) const;

 private:
  void read_from(GLuint buffer, GLuint divisor) const;

  gl::Framebuffer framebuffer_;
  gl::VertexArray layout_;
};

}  // namespace spindrift
