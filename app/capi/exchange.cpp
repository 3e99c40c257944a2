#include "capi/exchange.h"

#include <cstring>
#include <limits>

#include "core/error.h"
#include "declared/common/gather.h"

namespace spindrift::capi {
namespace {

GLint64 property_of(const gl::Buffer& buffer, GLenum property) {
  GLint64 value = 0;
  glGetBufferParameteri64v(buffer.edit(), property, &value);
  return value;
}

std::size_t size_of(const gl::Buffer& buffer) {
  if (glIsBuffer(buffer.name()) == GL_FALSE) {
    throw InputError("OpenGL has no buffer object {}", buffer.name());
  }
  return property_of(buffer, GL_BUFFER_SIZE);
}

// Packs floats that are on the device. There are at most Points::most of them.
void gather(DeviceAccess& access, Backend& backend, Source source, Buffer& packed) {
  // A kernel's indices have 32 bits.
  const std::size_t step = source.stride / sizeof(float);
  const std::size_t most = std::max<std::size_t>(std::numeric_limits<int>::max() / step, 1);
  for (std::size_t first = 0; first < source.count; first += most) {
    const Source part = source.part(first, std::min(most, source.count - first));
    backend.launch(kernels::common::gather(), {static_cast<uint>(part.count)},
                   {static_cast<uint>(first), static_cast<uint>(step)},
                   {*access.borrow(part.memory, part.count * part.stride), packed});
  }
}

}  // namespace

GlTarget::GlTarget(Backend& backend, GLuint name)
    : buffer_(gl::Borrowed{name}), bytes_(size_of(buffer_)) {
  if (bytes_ == 0) throw InputError("OpenGL buffer {} has no storage yet", name);
  require_writable();
  // NVIDIA's shaders cannot be given a buffer of 2 GiB.
  if (backend.interop() == nullptr || bytes_ > std::numeric_limits<GLint>::max()) return;
  try {
    shared_ = std::make_unique<SharedBuffer>(backend, gl::Buffer(gl::Borrowed{name}), bytes_);
  } catch (const Error&) {
    // A driver may refuse one kind of storage. Results then reach it through a staging buffer.
  }
}

void GlTarget::require_writable() const {
  if (const std::size_t now = size_of(buffer_); now != bytes_) {
    throw InputError("OpenGL buffer {} has gone from {} bytes to {}; register it again",
                     buffer_.name(), bytes_, now);
  }
  if (property_of(buffer_, GL_BUFFER_MAPPED) == GL_TRUE &&
      (property_of(buffer_, GL_BUFFER_ACCESS_FLAGS) & GL_MAP_PERSISTENT_BIT) == 0) {
    throw InputError("OpenGL buffer {} is mapped; unmap it first", buffer_.name());
  }
}

// Unlike an upload, a copy between buffers is allowed into immutable storage.
void GlTarget::copy_in(const gl::Buffer& from, std::size_t offset, std::size_t bytes) const {
  glBindBuffer(GL_COPY_READ_BUFFER, from.name());
  glCopyBufferSubData(GL_COPY_READ_BUFFER, buffer_.edit(), 0, static_cast<GLintptr>(offset),
                      static_cast<GLsizeiptr>(bytes));
}

// A call that fails halfway has still queued work on the caller's memory.
Exchange::~Exchange() {
  try {
    if (access_ != nullptr) access_->lead_caller();
  } catch (const Error&) {
    return;  // The first error is the one to report.
  }
}

Buffer& Exchange::input(Source source) {
  const std::size_t index = port_count_++;
  std::span<const std::byte> floats(source.memory, source.count * sizeof(float));
  if (source.stride == sizeof(float) && works_in_host_memory()) {
    // NOLINTNEXTLINE(*-const-cast): kernels only read an input.
    const std::span lent(const_cast<std::byte*>(floats.data()), floats.size());
    return ports_.at(index).lent.emplace(lent);
  }
  if (is_on_device(source.memory)) {
    if (source.stride % sizeof(float) != 0)
      throw InputError("on the device, stride must be a multiple of 4");
    if (source.stride == sizeof(float))
      return *(ports_.at(index).borrowed = access_->borrow(source.memory, floats.size()));
    Buffer& packed = staging_.slots.at(index).scratch.at_least(backend_, floats.size());
    gather(*access_, backend_, source, packed);
    return packed;
  }
  if (source.stride != sizeof(float)) {
    staging_.packed.resize(source.count);
    for (std::size_t i = 0; i < source.count; ++i) {
      std::memcpy(&staging_.packed[i], source.memory + i * source.stride, sizeof(float));
    }
    floats = std::as_bytes(std::span(staging_.packed));
  }
  Buffer& buffer = staging_.slots.at(index).scratch.at_least(backend_, floats.size());
  backend_.write(buffer, 0, floats);
  return buffer;
}

Buffer& Exchange::output(Destination destination) {
  const auto [memory, target, offset, bytes] = destination;
  Port& port = ports_.at(port_count_);
  Staging::Slot& slot = staging_.slots.at(port_count_++);
  if (target == nullptr && works_in_host_memory()) {
    return port.lent.emplace(std::span(memory + offset, bytes));
  }
  if (target == nullptr && is_on_device(memory + offset)) {
    port.borrowed = access_->borrow(memory + offset, bytes);
    // A kernel may store four floats at once, which must be aligned.
    if (reinterpret_cast<std::uintptr_t>(memory + offset) % (4 * sizeof(float)) == 0)
      return *port.borrowed;
  }
  // A kernel starts at the start of its buffer.
  if (target != nullptr && target->shared() != nullptr && offset == 0) {
    return mapped_for_kernels(*target->shared());
  }

  port.owed = destination;
  if (target == nullptr) return slot.scratch.at_least(backend_, bytes);
  if (!slot.shared || slot.shared->bytes() < bytes) {
    slot.shared.reset();
    slot.shared = std::make_unique<SharedBuffer>(backend_, bytes);
  }
  slot.shared->use_first(bytes);
  return mapped_for_kernels(*slot.shared);
}

bool Exchange::is_on_device(const std::byte* memory) {
  DeviceAccess* access = backend_.device_access();
  if (access == nullptr || !access->holds(memory)) return false;
  if (std::exchange(access_, access) == nullptr) access->follow_caller();
  return true;
}

Buffer& Exchange::mapped_for_kernels(SharedBuffer& buffer) {
  shared_.at(shared_count_++) = &buffer;
  return buffer.for_kernels();
}

void Exchange::deliver() {
  for (std::size_t i = 0; i < port_count_; ++i) {
    const auto [memory, target, offset, bytes] = ports_[i].owed;
    Staging::Slot& slot = staging_.slots[i];
    if (target != nullptr) target->copy_in(slot.shared->for_drawing(), offset, bytes);
    if (memory == nullptr) continue;
    const Buffer& staged = slot.scratch.at_least(backend_, bytes);
    ports_[i].borrowed ? backend_.copy(staged, *ports_[i].borrowed, bytes)
                       : backend_.read(staged, 0, {memory + offset, bytes});
  }
  if (access_ != nullptr) std::exchange(access_, nullptr)->lead_caller();
  // There is no telling how the caller will read what a compute shader wrote.
  if (shared_count_ > 0 && backend_.info().transfer == Transfer::native) {
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
  }
}

}  // namespace spindrift::capi
