#include "compute/upload.h"

#include <algorithm>

namespace spindrift {

gl::Ring make_staging() { return {4 << 20, 2, GL_CLIENT_STORAGE_BIT}; }

// In pieces, so that the GPU fetches each while the host fills the next.
void upload(Backend& backend, const Buffer& from, gl::Ring& staging, const gl::Buffer& to,
            std::size_t bytes) {
  for (std::size_t done = 0; done < bytes; done += staging.slot_bytes()) {
    const std::size_t piece = std::min(staging.slot_bytes(), bytes - done);
    const GLintptr slot =
        staging.fill(piece, [&](std::span<std::byte> host) { backend.read(from, done, host); });
    glBindBuffer(GL_COPY_READ_BUFFER, staging.name());
    glCopyBufferSubData(GL_COPY_READ_BUFFER, to.edit(), slot, static_cast<GLintptr>(done),
                        static_cast<GLsizeiptr>(piece));
    glFlush();
  }
}

}  // namespace spindrift
