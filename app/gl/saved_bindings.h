// Keeps a borrowed context as its owner left it.
#pragma once

#include <array>

#include "gl/objects.h"

namespace spindrift::gl {

// Puts back, at the end of a scope, all that buffers and compute shaders bind.
class SavedBindings : NonMovable {
 public:
  static constexpr GLuint storage_slots = 8;

  SavedBindings();
  ~SavedBindings();

 private:
  struct Range {
    GLint buffer;
    GLint64 start, size;
  };

  GLint program_ = 0;
  std::array<GLint, 4> targets_{};
  std::array<Range, 1 + storage_slots> slots_{};  // The first is for uniforms.
};

}  // namespace spindrift::gl
