#include "gl/saved_bindings.h"

namespace spindrift::gl {
namespace {

// A target, and the names that its state is asked for by.
struct Target {
  GLenum name, binding, start = 0, size = 0;
};

constexpr Target uniforms{GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
                          GL_UNIFORM_BUFFER_SIZE};
constexpr Target storage{GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING,
                         GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE};
constexpr std::array<Target, 4> targets{{uniforms,
                                         storage,
                                         {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
                                         {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING}}};

std::pair<Target, GLuint> slot_at(std::size_t index) {
  return index == 0 ? std::pair(uniforms, 0U) : std::pair(storage, static_cast<GLuint>(index - 1));
}

}  // namespace

SavedBindings::SavedBindings() {
  glGetIntegerv(GL_CURRENT_PROGRAM, &program_);
  for (std::size_t i = 0; i < targets.size(); ++i) glGetIntegerv(targets[i].binding, &targets_[i]);
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const auto [target, slot] = slot_at(i);
    glGetIntegeri_v(target.binding, slot, &slots_[i].buffer);
    if (slots_[i].buffer == 0) continue;
    glGetInteger64i_v(target.start, slot, &slots_[i].start);
    glGetInteger64i_v(target.size, slot, &slots_[i].size);
  }
}

// Binding a slot binds its target too, so the targets come last.
SavedBindings::~SavedBindings() {
  glUseProgram(program_);
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const auto [target, slot] = slot_at(i);
    const auto [buffer, start, size] = slots_[i];
    size > 0 ? glBindBufferRange(target.name, slot, buffer, start, size)
             : glBindBufferBase(target.name, slot, buffer);
  }
  for (std::size_t i = 0; i < targets.size(); ++i) glBindBuffer(targets[i].name, targets_[i]);
}

}  // namespace spindrift::gl
