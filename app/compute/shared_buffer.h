// Buffers that kernels write and OpenGL draws, on whichever transfer path the backend has.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "compute/backend.h"

namespace spindrift {

// Registered once, when it is made. To resize one, make another.
class SharedBuffer : NonMovable {
 public:
  // If sharing fails, the backend moves to the copy path and records why.
  SharedBuffer(Backend& backend, std::size_t bytes);
  // Over a buffer that is borrowed, which keeps what kernels do not write. The backend must be on a
  // sharing path. Throws if sharing fails.
  SharedBuffer(Backend& backend, gl::Buffer borrowed, std::size_t bytes);
  ~SharedBuffer();

  // Only while mapped, when a frame's kernels must overwrite all of it.
  [[nodiscard]] Buffer& for_kernels() const { return *device_; }
  // Only while unmapped.
  [[nodiscard]] const gl::Buffer& for_drawing() const { return *drawn_; }
  void read_as_drawn(std::span<std::byte> to, std::size_t offset = 0) const;

  // Whether it is of that backend, and on the transfer path that the backend has now.
  [[nodiscard]] bool suits(const Backend& backend) const {
    return &backend == &backend_ && backend.interop() == interop_;
  }
  [[nodiscard]] std::size_t bytes() const { return device_->bytes(); }
  // From now on only the first `bytes` matter, which spares the copy path the rest.
  void use_first(std::size_t bytes) { used_ = bytes; }

 private:
  friend class MappedBuffers;

  Backend& backend_;
  Interop* interop_;  // Null on the copy path.
  std::size_t used_;
  std::shared_ptr<gl::Ring> staging_;  // Only on the copy path.
  std::unique_ptr<gl::Buffer> drawn_;
  std::unique_ptr<Buffer> device_;  // After `drawn_`, so that it is unregistered first.
};

// Lends buffers of one backend to its kernels for a scope. One call maps them all, since each call
// has a fixed cost that exceeds a fast kernel's. If mapping or unmapping fails, it throws, and the
// backend moves to the copy path unless the buffers are borrowed.
class MappedBuffers : NonMovable {
 public:
  static constexpr std::size_t capacity = 256;

  explicit MappedBuffers(std::span<SharedBuffer* const> buffers);
  ~MappedBuffers();

  // Hands the results to OpenGL. Without it, leaving the scope only gives the buffers back.
  void unmap();

 private:
  void hand_over(const SharedBuffer& first, void (Interop::*call)(std::span<Buffer* const>));
  void give_back();

  const SharedBuffer* first_mapped_ = nullptr;
  std::array<SharedBuffer*, capacity> copied_{};
  std::array<Buffer*, capacity> mapped_{};
  std::size_t copied_count_ = 0, mapped_count_ = 0;
};

}  // namespace spindrift
