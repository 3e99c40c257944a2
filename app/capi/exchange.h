// Brings a caller's arrays to a backend's kernels and the results back, copying only if it must.
#pragma once

#include <optional>

#include "compute/shared_buffer.h"
#include "gl/objects.h"

namespace spindrift::capi {

// One of the caller's OpenGL buffers.
class GlTarget : NonMovable {
 public:
  GlTarget(Backend& backend, GLuint name);

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  // Throws InputError if it has been deleted, resized or mapped.
  void require_writable() const;
  // Null unless kernels can write into it.
  [[nodiscard]] SharedBuffer* shared() const { return shared_.get(); }
  void copy_in(const gl::Buffer& from, std::size_t offset, std::size_t bytes) const;

 private:
  gl::Buffer buffer_;
  std::size_t bytes_;
  std::unique_ptr<SharedBuffer> shared_;
};

// A run of bytes in the caller's memory, on the host or on the device, or else in an OpenGL buffer.
struct Destination {
  std::byte* memory = nullptr;
  const GlTarget* target = nullptr;
  std::size_t offset = 0, bytes = 0;

  [[nodiscard]] Destination part(std::size_t first_byte, std::size_t count) const {
    return {memory, target, offset + first_byte, count};
  }
};

// Floats in the caller's memory.
struct Source {
  const std::byte* memory = nullptr;
  std::size_t stride = sizeof(float), count = 0;

  [[nodiscard]] Source part(std::size_t first, std::size_t floats) const {
    return {memory + first * stride, stride, floats};
  }
};

// What exchanges keep for each other, so that they allocate only when they grow.
struct Staging {
  struct Slot {
    Scratch scratch;
    std::unique_ptr<SharedBuffer> shared;
  };

  std::array<Slot, max_launch_buffers> slots;
  std::vector<float> packed;
};

// Serves one round of kernels: ask for their inputs and outputs, then `run` them. The buffers that
// it gives out may be longer than was asked, and the rest of each must be left alone.
class Exchange : NonMovable {
 public:
  Exchange(Backend& backend, Staging& staging) : backend_(backend), staging_(staging) {}
  ~Exchange();

  Buffer& input(Source source);
  Buffer& output(Destination destination);

  template <class Kernels>
  void run(const Kernels& kernels) {
    std::optional<MappedBuffers> mapped;
    if (shared_count_ > 0) mapped.emplace(std::span(shared_.data(), shared_count_));
    kernels();
    if (mapped) mapped->unmap();
    deliver();
  }

 private:
  struct Port {
    std::optional<HostMemory> lent;
    std::unique_ptr<Buffer> borrowed;  // The caller's memory on the device.
    Destination owed;  // Where its staged results must still go; no bytes if nowhere.
  };

  [[nodiscard]] bool works_in_host_memory() const {
    return backend_.info().kind == BackendKind::cpu;
  }
  // The first that is makes the backend wait for the caller's stream.
  bool is_on_device(const std::byte* memory);
  Buffer& mapped_for_kernels(SharedBuffer& buffer);
  void deliver();

  Backend& backend_;
  Staging& staging_;
  std::array<Port, max_launch_buffers> ports_;  // Each has the slot of the same index.
  std::array<SharedBuffer*, max_launch_buffers> shared_{};
  std::size_t port_count_ = 0, shared_count_ = 0;
  DeviceAccess* access_ = nullptr;  // Null until any memory is on the device.
};

}  // namespace spindrift::capi
