#include "views/point_target.h"

#include <glm/vec3.hpp>

namespace spindrift {

constexpr GLsizei vertex_bytes = 16;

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
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(bytes / vertex_bytes));
}

void PointTarget::draw_quads(const gl::Buffer& vertices, std::size_t bytes) const {
  read_from(vertices.name(), 1);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(bytes / vertex_bytes));
}

}  // namespace spindrift
