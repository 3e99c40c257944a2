// Hands each dispatch its block of uniforms without making the GPU stop to copy them.
#pragma once

#include "gl/objects.h"

namespace spindrift::gl {

// Where the driver has ARB_buffer_storage, the host writes straight into what shaders read.
class UniformRing {
 public:
  // A multiple of any alignment that OpenGL may ask for.
  static constexpr std::size_t slot_bytes = 4096;

  UniformRing();

  // To binding 0. It waits only if the GPU is half of the ring behind.
  void bind(std::span<const std::byte> block);
  // For a dispatch that uses none of it. This one may be called in any context that shares.
  void bind_anything() const { bind_slot(0); }

 private:
  static constexpr std::size_t slots_a_half = 512;

  void bind_slot(std::size_t offset) const;

  Object<Kind::buffer> buffer_;
  std::byte* mapped_ = nullptr;
  std::size_t next_ = 0;
  Fence other_half_read_;
};

}  // namespace spindrift::gl
