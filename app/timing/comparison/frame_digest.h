// What a scene's kernels made in one frame, kept small enough to compare between backends.
#pragma once

#include "timing/comparison/comparison.h"
#include "timing/frame_runner.h"

namespace spindrift {

class FrameDigest {
 public:
  // Once the frame has run.
  FrameDigest(const Frame& frame, const Settings& settings);

  // Where both are exact, anything but the same picture is different.
  [[nodiscard]] Agreement compare_with(const FrameDigest& reference) const;

 private:
  bool exact_;
  bool is_free_;                      // Whether the user has asked for each device's own maths.
  std::vector<std::size_t> digests_;  // Of the shared buffers as OpenGL sees them, piece by piece.
  std::vector<std::uint8_t> picture_;
};

}  // namespace spindrift
