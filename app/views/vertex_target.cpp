#include "views/vertex_target.h"

#include <algorithm>
#include <glm/vec3.hpp>

#include "core/clock.h"
#include "gl/context.h"

namespace spindrift {
namespace {

constexpr GLsizei vertex_bytes = 16;

}  // namespace

VertexTarget::VertexTarget(const gl::Texture& colour) {
  colour.attach(framebuffer_, GL_DRAW_FRAMEBUFFER);
  glViewport(0, 0, colour.size().x, colour.size().y);
  glBindVertexArray(layout_.name());
  glVertexAttribFormat(0, 3, GL_FLOAT, GL_FALSE, 0);
  glVertexAttribFormat(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(glm::vec3));
  for (const GLuint attribute : {0, 1}) {
    glVertexAttribBinding(attribute, 0);
    glEnableVertexAttribArray(attribute);
  }
}

void VertexTarget::draw(const gl::Buffer& vertices, std::size_t bytes, GLenum mode) const {
  glBindVertexBuffer(0, vertices.name(), 0, vertex_bytes);
  const auto count = static_cast<GLsizei>(bytes / vertex_bytes);
  if (!gl::is_software()) return glDrawArrays(mode, 0, count);

  // A software renderer rasterises for one context at a time, so the panels would wait for the
  // whole of a long draw. There it goes in pieces of a few milliseconds.
  gl::Fence last;
  for (GLsizei first = 0, piece = 64; first < count;) {
    const Clock::time_point began = Clock::now();
    glDrawArrays(mode, first, std::min(3 * piece, count - first));
    // The next piece is set up while this one is rasterised.
    const gl::Fence before = std::exchange(last, gl::make_fence());
    glFlush();
    gl::wait_for(before);
    first += 3 * piece;
    piece = milliseconds(Clock::now() - began) < 4 ? 2 * piece : std::max(piece / 2, 1);
  }
}

}  // namespace spindrift
