// Keeps the host from running more than a few frames ahead of the GPU.
#pragma once

#include <array>

#include "gl/objects.h"

namespace spindrift {

// Without this, a frame that has no swap to wait on would only time how fast work is queued.
class FramePacer {
 public:
  void end_frame() {
    gl::Fence& oldest = fences_.at(frames_++ % fences_.size());
    const gl::Fence before = std::exchange(oldest, gl::make_fence());
    glFlush();
    gl::wait_for(before);
  }

 private:
  std::array<gl::Fence, 2> fences_;
  std::size_t frames_ = 0;
};

}  // namespace spindrift
