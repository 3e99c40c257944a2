#include "gl/ring.h"

#include "gl/context.h"

namespace spindrift::gl {

Ring::Ring(std::size_t slot_bytes, std::size_t slots, GLbitfield placement)
    : slot_bytes_(slot_bytes), slots_(slots) {
  const auto bytes = static_cast<GLsizeiptr>(slots * slot_bytes);
  glBindBuffer(GL_COPY_READ_BUFFER, name());
  if (glBufferStorage != nullptr && has_extension("GL_ARB_buffer_storage")) {
    constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glBufferStorage(GL_COPY_READ_BUFFER, bytes, nullptr,
                    access | placement | GL_DYNAMIC_STORAGE_BIT);
    mapped_ = static_cast<std::byte*>(glMapBufferRange(GL_COPY_READ_BUFFER, 0, bytes, access));
  } else {
    glBufferData(GL_COPY_READ_BUFFER, bytes, nullptr, GL_DYNAMIC_DRAW);
  }
  if (mapped_ == nullptr) unmapped_.resize(slot_bytes);
}

std::size_t Ring::next_slot() {
  if (used_ % (slots_ / 2) == 0) wait_for(std::exchange(other_half_read_, make_fence()));
  return used_++ % slots_ * slot_bytes_;
}

void Ring::send(std::size_t offset, std::size_t bytes) const {
  glBindBuffer(GL_COPY_READ_BUFFER, name());
  glBufferSubData(GL_COPY_READ_BUFFER, static_cast<GLintptr>(offset),
                  static_cast<GLsizeiptr>(bytes), unmapped_.data());
}

}  // namespace spindrift::gl
