#include "compute/copy.h"

#include <algorithm>

#include "compute/shared_buffer.h"
#include "compute/upload.h"
#include "core/error.h"

namespace spindrift {
namespace {

// Less than this goes through the host sooner than a buffer can be registered.
constexpr std::size_t piece_bytes = 4 << 20;

template <class Use>
void lend(const gl::Buffer& buffer, std::size_t bytes, Backend& backend, const Use& use) {
  SharedBuffer shared(backend, gl::Buffer(gl::Borrowed{buffer.name()}), bytes);
  MappedBuffers mapped(std::array{&shared});
  use(shared.for_kernels());
  mapped.unmap();
  backend.finish();
}

// Each backend borrows the same OpenGL buffer in turn, so the bytes never leave the GPU. From the
// host, too, this is quicker than the target's own `write`.
void copy_through_gl(Backend& source, const Buffer& from, Backend& target, Buffer& to,
                     std::size_t bytes) {
  const gl::Buffer between(bytes);
  if (source.interop() != nullptr) {
    lend(between, bytes, source, [&](Buffer& lent) { source.copy(from, lent, bytes); });
  } else {
    gl::Ring staging = make_staging();
    upload(source, from, staging, between, bytes);
  }
  lend(between, bytes, target, [&](const Buffer& lent) { target.copy(lent, to, bytes); });
}

// In pieces: touching fresh pages for a whole buffer takes longer than moving it.
void copy_through_host(Backend& source, const Buffer& from, Backend& target, Buffer& to,
                       std::size_t bytes) {
  std::vector<std::byte> host(std::min(bytes, piece_bytes));
  for (std::size_t done = 0; done < bytes; done += host.size()) {
    const auto piece = std::span(host).first(std::min(host.size(), bytes - done));
    source.read(from, done, piece);
    target.write(to, done, piece);
  }
}

}  // namespace

void copy_between(Backend& source, const Buffer& from, Backend& target, Buffer& to) {
  const std::size_t bytes = std::min(from.bytes(), to.bytes());
  if (&source == &target) return source.copy(from, to, bytes);
  try {
    if (target.interop() != nullptr && bytes > piece_bytes)
      return copy_through_gl(source, from, target, to, bytes);
  } catch (const Error&) {
    // The GPU may have no room for a third copy.
  }
  if (const auto* host = dynamic_cast<const HostMemory*>(&from))
    return target.write(to, 0, {host->start(), bytes});
  if (const auto* host = dynamic_cast<const HostMemory*>(&to)) {
    target.clear(to);  // All its threads touch the pages sooner than a driver's one would.
    return source.read(from, 0, {host->start(), bytes});
  }
  copy_through_host(source, from, target, to, bytes);
}

}  // namespace spindrift
