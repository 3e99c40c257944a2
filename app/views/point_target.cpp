#include "views/point_target.h"

#include <algorithm>
#include <glm/vec3.hpp>

#include "core/clock.h"
#include "gl/context.h"

namespace spindrift {
namespace {

constexpr GLsizei vertex_bytes = 16;

// A software renderer rasterises for one context at a time, so the panels would wait for the whole
// of a long draw. There it goes in pieces of a few milliseconds.
template <class Draw>
void in_pieces(std::size_t bytes, const Draw& draw) {
  const auto count = static_cast<GLsizei>(bytes / vertex_bytes);
  if (!gl::is_software()) return draw(0, count);
  gl::Fence last;
  for (GLsizei first = 0, piece = 256; first < count;) {
    const Clock::time_point began = Clock::now();
    draw(first, std::min(piece, count - first));
    // The next piece is set up while this one is rasterised.
    const gl::Fence before = std::exchange(last, gl::make_fence());
    glFlush();
    gl::wait_for(before);
    first += piece;
    piece = milliseconds(Clock::now() - began) < 4 ? 2 * piece : std::max(piece / 2, 1);
  }
}

}  // namespace

PointTarget::PointTarget() {
  glBindVertexArray(layout_.name());
  glVertexAttribFormat(0, 3, GL_FLOAT, GL_FALSE, 0);
  glVertexAttribFormat(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(glm::vec3));
  for (const GLuint attribute : {0, 1}) {
    glVertexAttribBinding(attribute, 0);
    glEnableVertexAttribArray(attribute);
  }
}

void PointTarget::bind(const gl::Texture* colour, const gl::Texture* depth) const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
  for (const auto& [role, image] :
       {std::pair{GL_COLOR_ATTACHMENT0, colour}, {GL_DEPTH_ATTACHMENT, depth}}) {
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, role, image != nullptr ? image->name() : 0, 0);
    if (image != nullptr) glViewport(0, 0, image->size().x, image->size().y);
  }
}

void PointTarget::read_from(GLuint buffer, GLuint divisor) const {
  glBindVertexArray(layout_.name());
  glBindVertexBuffer(0, buffer, 0, vertex_bytes);
  glVertexBindingDivisor(0, divisor);
}

void PointTarget::draw(const gl::Buffer& vertices, std::size_t bytes) const {
  read_from(vertices.name(), 0);
  in_pieces(bytes, [](GLint first, GLsizei count) { glDrawArrays(GL_POINTS, first, count); });
}

void PointTarget::draw_quads(const gl::Program& program, const gl::Buffer& vertices,
                             std::size_t bytes) const {
  read_from(vertices.name(), 1);
  in_pieces(bytes, [&](GLint first, GLsizei count) {
    program.set("first_instance", first);
    glDrawArraysInstancedBaseInstance(GL_TRIANGLE_STRIP, 0, 4, count, first);
  });
}

}  // namespace spindrift
