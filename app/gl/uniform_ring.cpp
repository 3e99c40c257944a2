#include "gl/uniform_ring.h"

#include <algorithm>

namespace spindrift::gl {

UniformRing::UniformRing() {
  constexpr GLsizeiptr bytes = 2 * slots_a_half * slot_bytes;
  constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  glBindBuffer(GL_UNIFORM_BUFFER, buffer_.name());
  if (GLEW_ARB_buffer_storage == GL_FALSE) {
    glBufferData(GL_UNIFORM_BUFFER, bytes, nullptr, GL_DYNAMIC_DRAW);
    return;
  }
  glBufferStorage(GL_UNIFORM_BUFFER, bytes, nullptr, access | GL_DYNAMIC_STORAGE_BIT);
  mapped_ = static_cast<std::byte*>(glMapBufferRange(GL_UNIFORM_BUFFER, 0, bytes, access));
}

void UniformRing::bind(std::span<const std::byte> block) {
  if (next_ % slots_a_half == 0) wait_for(std::exchange(other_half_read_, make_fence()));
  const std::size_t offset = next_++ % (2 * slots_a_half) * slot_bytes;
  bind_slot(offset);
  if (mapped_ != nullptr) {
    std::ranges::copy(block, mapped_ + offset);
  } else {
    glBufferSubData(GL_UNIFORM_BUFFER, static_cast<GLintptr>(offset), std::ssize(block),
                    block.data());
  }
}

void UniformRing::bind_slot(std::size_t offset) const {
  glBindBufferRange(GL_UNIFORM_BUFFER, 0, buffer_.name(), static_cast<GLintptr>(offset),
                    slot_bytes);
}

}  // namespace spindrift::gl
