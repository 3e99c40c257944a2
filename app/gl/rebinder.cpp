#include "gl/rebinder.h"

#include "gl/context.h"

namespace spindrift::gl {

Rebinder::Rebinder() {
  while (is_software() && drawing_.size() < 2) {
    drawing_.push_back(
        {{GL_VERTEX_SHADER, "rebinder", "void main() { gl_Position = vec4(9, 9, 9, 1); }"},
         {GL_FRAGMENT_SHADER, "rebinder", "void main() {}"}});
    computing_.push_back(
        {{GL_COMPUTE_SHADER, "rebinder", "layout(local_size_x = 1) in; void main() {}"}});
  }
}

bool Rebinder::use_the_other(std::vector<Program>& pair) {
  if (pair.empty()) return false;
  glFlush();
  std::swap(pair.front(), pair.back());
  pair.front().use();
  return true;
}

void Rebinder::before_drawing() {
  if (!use_the_other(drawing_)) return;
  const VertexArray no_attributes;
  glBindVertexArray(no_attributes.name());
  glDrawArrays(GL_POINTS, 0, 1);
}

void Rebinder::before_computing() {
  if (use_the_other(computing_)) glDispatchCompute(1, 1, 1);
}

}  // namespace spindrift::gl
