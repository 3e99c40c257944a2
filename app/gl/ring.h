// Carries bytes from the host to the GPU without making either stop for the other.
#pragma once

#include <vector>

#include "gl/objects.h"

namespace spindrift::gl {

// A buffer whose slots the host fills in turn. It waits only if the GPU is half of the ring behind.
class Ring {
 public:
  // `placement` may be GL_CLIENT_STORAGE_BIT, for what the GPU reads once and in bulk.
  Ring(std::size_t slot_bytes, std::size_t slots, GLbitfield placement = 0);

  [[nodiscard]] GLuint name() const { return buffer_.name(); }
  [[nodiscard]] std::size_t slot_bytes() const { return slot_bytes_; }

  // Has `write` fill the first `bytes` of the next slot, and returns where that slot starts. The
  // commands that read it must come before the next call.
  template <class Write>
  GLintptr fill(std::size_t bytes, const Write& write) {
    const std::size_t offset = next_slot();
    write(std::span(mapped_ != nullptr ? mapped_ + offset : unmapped_.data(), bytes));
    if (mapped_ == nullptr) send(offset, bytes);
    return static_cast<GLintptr>(offset);
  }

 private:
  std::size_t next_slot();
  void send(std::size_t offset, std::size_t bytes) const;

  Object<Kind::buffer> buffer_;
  std::size_t slot_bytes_, slots_, used_ = 0;
  std::byte* mapped_ = nullptr;      // Null without ARB_buffer_storage,
  std::vector<std::byte> unmapped_;  // when each slot is written here first.
  Fence other_half_read_;
};

}  // namespace spindrift::gl
